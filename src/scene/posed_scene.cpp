#include "scene/posed_scene.hpp"

namespace farfield {

ShaderSource PosedScene::fieldShader(std::string file, const FieldVariant& variant,
                                     std::initializer_list<Hook> moreHooks) const {
  ShaderSource source{.file = std::move(file),
                      .generated = {{"generated/Variant.glsl", variant.glsl()}}};
  plugins.link(kFieldHook, source);
  if (variant.needsInterpreter()) plugins.link(kWarpHook, source);
  if (variant.anyGrids) plugins.link(kExactFieldHook, source);
  for (const Hook& hook : moreHooks) plugins.link(hook, source);
  return source;
}

}  // namespace farfield
