#pragma once

#include <filesystem>
#include <string>

#include "scene/scene.hpp"

namespace farfield {

/// What a command shows for its argument: a scene file, or a model framed for a picture of this
/// shape. `camera` is one of the scene's `[cameras]` or of the model's; empty is the usual one.
Scene openScene(const std::filesystem::path& file, Extent picture, const std::string& camera = {});

}  // namespace farfield
