#include "space/frame_tree.hpp"

namespace farfield {

FrameTree::FrameTree(std::span<const Link> frames, std::span<const int> order, int eyeFrame,
                     const glm::dvec3& eye)
    : eyeFromWorld_{.translation = -eye}, eyeFromFrame_(frames.size()) {
  std::vector<bool> holdsEye(frames.size());
  for (int frame = eyeFrame; frame != kWorld; frame = frames[frame].parent) {
    holdsEye[frame] = true;
    eyeFromFrame_[frame] = eyeFromWorld_;
    eyeFromWorld_ = eyeFromWorld_ * frames[frame].parentFromFrame.inverse();
  }
  for (const int frame : order) {
    if (holdsEye[frame]) continue;
    eyeFromFrame_[frame] = eyeFrom(frames[frame].parent) * frames[frame].parentFromFrame;
  }
}

}  // namespace farfield
