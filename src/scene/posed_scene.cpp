#include "scene/posed_scene.hpp"

#include <algorithm>
#include <bit>

namespace farfield {

ShaderSource PosedScene::fieldShader(std::string file,
                                     std::initializer_list<Hook> moreHooks) const {
  ShaderSource source{.file = std::move(file)};
  plugins.link(kFieldHook, source);
  const bool hasGrids = !records.crowds().empty();
  if (hasGrids) plugins.link(kExactFieldHook, source);
  plugins.link(kWarpHook, source);
  for (const Hook& hook : moreHooks) plugins.link(hook, source);
  // A deep stack is slow on a GPU, so only scenes that need one get it.
  const unsigned depth = std::bit_ceil(static_cast<unsigned>(std::max(records.depth(), 4)));
  source.generated["generated/Scene.glsl"] = fmt::format(
      "const int kStackDepth = {};\nconst bool kAnyTerrain = {};\n#define ANY_GRIDS {:d}\n", depth,
      !terrain.entries().empty(), hasGrids);
  return source;
}

}  // namespace farfield
