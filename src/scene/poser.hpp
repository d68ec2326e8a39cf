#pragma once

#include "field/plugin_bounds.hpp"
#include "scene/plugin_library.hpp"
#include "scene/posed_scene.hpp"

namespace farfield {

/// Takes a scene from f64, frames and curves to what shaders read. It keeps plugins and voxels
/// between calls, but a result depends only on the arguments of its own call.
class Poser {
 public:
  PosedScene pose(const Scene& scene, double time);

 private:
  PluginLibrary library_;
  PluginBounds bounds_;
  TerrainAtlas atlas_;
};

}  // namespace farfield
