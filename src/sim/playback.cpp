#include "sim/playback.hpp"

#include <algorithm>

#include "scene/validate.hpp"

namespace farfield {

bool Playback::continues(const Scene& scene, double time) {
  library_.forgetFiles();
  for (const Node& node : scene.nodes) {
    if (!node.field.name.empty()) library_.find(kFieldHook, node.field);
    for (const ShaderUse& warp : node.warps) library_.find(kWarpHook, warp);
  }
  if (!simulation_ || library_.revision() != revision_) return false;
  const Scene& last = simulation_->scene();
  return last.frames == scene.frames && last.nodes == scene.nodes &&
         last.simulation == scene.simulation && simulation_->stepsFor(time) >= simulation_->steps();
}

Motion Playback::motionAt(const Scene& scene, double time) {
  if (std::ranges::none_of(scene.nodes, [](const Node& node) { return node.body.has_value(); })) {
    return {};
  }
  validate(scene, time);
  if (!continues(scene, time)) simulation_.emplace(scene);
  revision_ = library_.revision();
  simulation_->advanceTo(time);
  return simulation_->motionAt(time);
}

}  // namespace farfield
