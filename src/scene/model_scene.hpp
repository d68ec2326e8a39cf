#pragma once

#include <filesystem>

#include "scene/scene.hpp"

namespace farfield {

/// A scene that shows a model. It has the model's first camera if that sees any of it, and
/// otherwise one that frames the whole animation in a picture of this shape. It has the model's
/// lights, scaled to suit it, and otherwise a sun.
Scene sceneShowing(MeshUse use, Extent picture = {16, 9});

/// The same for a glTF file.
Scene loadModelScene(const std::filesystem::path& file, Extent picture = {16, 9});

}  // namespace farfield
