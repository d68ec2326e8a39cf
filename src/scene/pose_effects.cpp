#include "scene/pose_effects.hpp"

#include <algorithm>

namespace farfield {
namespace {

bool wantsToneMapped(const Plugin& plugin, std::span<const glm::vec4> arguments) {
  const auto flag = std::ranges::find(plugin.parameters, "tone_mapped", &Parameter::name);
  return flag != plugin.parameters.end() && arguments[flag->offset / 4][flag->offset % 4] != 0;
}

PosedEffect poseEffect(const Posing& posing, const PostEffect& use, int place) {
  const std::shared_ptr<const Plugin>& plugin = posing.library.find(kEffectHook, use.effect);
  if (plugin->defines("vec4 grow(vec2)") && !plugin->defines("vec4 shrink(vec2)")) {
    failAt(use.origin, "{} defines `grow`, which never runs without `vec4 shrink(vec2)`",
           use.effect.name);
  }
  const std::vector<glm::vec4> arguments = argumentsOf(*plugin, use.effect, posing.time);
  const std::vector<glm::vec4> colors = posing.library.find(use.colors);
  return {.plugin = plugin,
          .place = place,
          .arguments = posing.posed.parameters.add(arguments),
          .colors = posing.posed.parameters.add(colors),
          .colorCount = static_cast<int>(colors.size()),
          .mix = use.mix,
          .downscale = use.downscale,
          .toneMapped = wantsToneMapped(*plugin, arguments)};
}

}  // namespace

void poseEffects(const Posing& posing) {
  if (posing.scene.render.view != View::Color) return;
  int place = 0;
  for (const auto* list : {&posing.scene.post, &posing.scene.camera.post}) {
    for (const PostEffect& use : *list) {
      if (use.enabled) posing.posed.effects.push_back(poseEffect(posing, use, place));
      ++place;
    }
  }
}

}  // namespace farfield
