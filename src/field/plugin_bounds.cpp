#include "field/plugin_bounds.hpp"

#include <array>

namespace farfield {
namespace {

Evaluator evaluatorOf(const Hook& hook, const std::shared_ptr<const Plugin>& plugin) {
  PluginSet plugins;
  plugins.add(hook.role, plugin);
  ShaderSource source{.file = "shaders/passes/bounds.comp"};
  plugins.link(kBoundsHook, source);
  plugins.link(kWarpBoundsHook, source);
  return Evaluator(compileShader(source, {.traits = kHostTraits}));
}

}  // namespace

Box PluginBounds::of(const Hook& hook, const std::shared_ptr<const Plugin>& plugin,
                     std::span<const glm::vec4> arguments, const Moment& moment, const Box& shape) {
  if (!plugin->defines(hook.signature())) return Box::endless();
  auto found = evaluators_.find({hook.role, plugin->hash});
  if (found == evaluators_.end()) {
    found =
        evaluators_.emplace(std::pair(hook.role, plugin->hash), evaluatorOf(hook, plugin)).first;
  }
  std::array corners{glm::vec4(shape.low, 0), glm::vec4(shape.high, 0)};
  Evaluator& evaluator = found->second;
  evaluator.bindInput("Parameters", std::as_bytes(arguments));
  evaluator.bindInput("Moment", std::as_bytes(std::span(&moment, 1)));
  evaluator.bindOutput("Corners", std::as_writable_bytes(std::span(corners)));
  evaluator.runInvocations(1);
  return {corners[0], corners[1]};
}

}  // namespace farfield
