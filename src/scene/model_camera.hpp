#pragma once

#include "scene/mesh_library.hpp"
#include "scene/validate.hpp"

namespace farfield {

/// The scene's camera or, if that follows one in a model, a still camera like that one at `time`.
Camera cameraAt(const Scene& scene, const SceneLinks& links, double time, MeshLibrary& meshes);

}  // namespace farfield
