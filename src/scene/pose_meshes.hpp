#pragma once

#include "scene/posing.hpp"

namespace farfield {

/// Adds the nodes' meshes to a posed scene that has their places. They keep the nodes' order.
void poseMeshes(const Posing& posing, MeshLibrary& library);

}  // namespace farfield
