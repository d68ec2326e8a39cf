#include "space/frame_tree.hpp"

namespace farfield {

FrameTree::FrameTree(std::span<const FrameLink> frames, std::span<const int> order, const Eye& eye)
    : vantages_(frames.size() + 1) {
  const auto vantageOf = [&](int frame) -> Vantage& { return vantages_[frame - kWorldFrame]; };
  std::vector<bool> holdsEye(frames.size());
  vantageOf(eye.frame) = eye.vantage;
  for (int frame = eye.frame; frame != kWorldFrame; frame = frames[frame].parent) {
    holdsEye[frame] = true;
    vantageOf(frames[frame].parent) = vantageOf(frame).ofParent(frames[frame].parentFromFrame);
  }
  for (const int frame : order) {
    if (holdsEye[frame]) continue;
    vantageOf(frame) = vantageOf(frames[frame].parent).ofChild(frames[frame].parentFromFrame);
  }
}

}  // namespace farfield
