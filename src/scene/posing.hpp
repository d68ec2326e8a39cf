#pragma once

#include "field/plugin_bounds.hpp"
#include "scene/motion.hpp"
#include "scene/plugin_library.hpp"
#include "scene/posed_scene.hpp"
#include "scene/validate.hpp"
#include "space/frame_tree.hpp"

namespace farfield {

/// What the stages of one `Poser::pose` share.
struct Posing {
  const Scene& scene;
  const SceneLinks& links;
  const FrameTree& frames;
  double time;
  PluginLibrary& library;
  PluginBounds& bounds;
  PosedScene& posed;
  const Motion& motion;
  /// The sponge that the eye is diving into.
  int divedNode = SceneLinks::kNone;

  struct PluginCall {
    const std::shared_ptr<const Plugin>& plugin;
    std::vector<glm::vec4> arguments;
    Call call;
  };

  /// Adds the plugin and its arguments to the posed scene.
  PluginCall call(const Hook& hook, const ShaderUse& use) const {
    const std::shared_ptr<const Plugin>& plugin = library.find(hook, use);
    std::vector<glm::vec4> arguments = argumentsOf(*plugin, use, time);
    const Call added{posed.plugins.add(hook.role, plugin), posed.parameters.add(arguments)};
    return {plugin, std::move(arguments), added};
  }
};

}  // namespace farfield
