#include "scene/frames.hpp"

#include <algorithm>

#include "core/names.hpp"

namespace farfield {

WideTransform placementAt(const Vector& position, const Vector& rotation, const glm::dvec3& scale,
                          double time) {
  return {placement({}, rotation.at(time), scale).linear, position.wideAt(time)};
}

std::vector<FrameLink> framesAt(const Scene& scene, const SceneLinks& links, double time) {
  std::vector<FrameLink> frames;
  frames.reserve(scene.frames.size());
  for (const Frame& frame : scene.frames) {
    const glm::dvec3 scale(frame.scale.at(time));
    frames.push_back({links.frameParents[frames.size()],
                      placementAt(frame.offset, frame.rotation, scale, time)});
  }
  return frames;
}

int frameNamed(const Scene& scene, const std::string& name) {
  if (name.empty()) return kWorldFrame;
  const auto found = std::ranges::find(scene.frames, name, &Frame::name);
  if (found != scene.frames.end()) return static_cast<int>(found - scene.frames.begin());
  std::vector<std::string> known(scene.frames.size());
  std::ranges::transform(scene.frames, known.begin(), &Frame::name);
  fail("unknown frame '{}'{}", name, didYouMean(name, known));
}

}  // namespace farfield
