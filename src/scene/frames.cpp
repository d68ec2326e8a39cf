#include "scene/frames.hpp"

#include <algorithm>

#include "core/names.hpp"

namespace farfield {

Motion::Moved placementAt(const Scene& scene, const SceneLinks& links, int node, double time,
                          const Motion& motion) {
  const Node& placed = scene.nodes[node];
  const glm::dmat3 linear = placement({}, placed.rotation.at(time), placed.scale.at(time)).linear;
  const auto moved = motion.nodes.find(node);
  if (moved == motion.nodes.end()) {
    return {links.nodeFrames[node], {linear, placed.position.wideAt(time)}};
  }
  const auto& [frame, turned] = moved->second;
  checkFrame(scene, frame);
  return {frame, {turned.linear * linear, turned.translation}};
}

Motion::Moved placementInFrame(const Scene& scene, const SceneLinks& links, int node, double time,
                               const Motion& motion) {
  Motion::Moved whole;
  for (; node != SceneLinks::kNone; node = links.nodeParents[node]) {
    const auto [frame, outer] = placementAt(scene, links, node, time, motion);
    whole = {frame, {outer.linear * whole.placement.linear, outer(whole.placement.translation)}};
  }
  return whole;
}

bool isFixed(const Frame& frame) {
  return frame.offset.isConstant() && frame.rotation.isConstant() && frame.scale.isConstant();
}

std::vector<FrameLink> framesAt(const Scene& scene, const SceneLinks& links, double time) {
  std::vector<FrameLink> frames;
  frames.reserve(scene.frames.size());
  for (const Frame& frame : scene.frames) {
    const glm::dvec3 scale(frame.scale.at(time));
    frames.push_back(
        {links.frameParents[frames.size()],
         {placement({}, frame.rotation.at(time), scale).linear, frame.offset.wideAt(time)}});
  }
  return frames;
}

void checkFrame(const Scene& scene, int frame) {
  if (frame < kWorldFrame || frame >= std::ssize(scene.frames)) {
    fail("something is in frame {}, but the scene has {} frames", frame, scene.frames.size());
  }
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
