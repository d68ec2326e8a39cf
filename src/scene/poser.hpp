#pragma once

#include "field/plugin_bounds.hpp"
#include "scene/motion.hpp"
#include "scene/plugin_library.hpp"
#include "scene/posed_scene.hpp"
#include "scene/validate.hpp"
#include "space/frame_tree.hpp"

namespace farfield {

Moment momentAt(const Scene& scene, double time);

/// Takes a scene from f64, frames and curves to what shaders read. It keeps plugins and voxels
/// between calls, but a result depends only on the arguments of its own call.
class Poser {
 public:
  PosedScene pose(const Scene& scene, double time, const Motion& motion = {}) {
    return pose(scene, validate(scene, time), time, motion);
  }
  /// `links` come from validating the scene at that time.
  PosedScene pose(const Scene& scene, const SceneLinks& links, double time, const Motion& motion);

  /// Only the shapes, about any eye, for asking about the field. Users' files are read once.
  PosedScene poseField(const Scene& scene, const SceneLinks& links, double time, const Eye& eye,
                       const Motion& motion = {});

  /// Goes up whenever a file that a scene names turns out to have changed.
  int revision() const { return library_.revision() + meshes_.revision(); }

 private:
  /// What comes before the nodes.
  PosedScene begin(const Scene& scene, const SceneLinks& links, const FrameTree& frames,
                   double time);

  PluginLibrary library_;
  PluginBounds bounds_;
  TerrainAtlas atlas_;
  MeshLibrary meshes_;
};

}  // namespace farfield
