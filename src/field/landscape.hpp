#pragma once

#include <vector>

#include "field/parameters.hpp"
#include "field/terrain_atlas.hpp"

namespace farfield {

/// A terrain volume, yet to be placed.
Shape volumeOf(const TerrainAtlas::Entry& entry, Parameters& parameters);

/// Replaces the volumes among `parts` by one landscape, where the first of them was: their smooth
/// union, from which a slope is cut once, along the outer edge of all their boxes together.
void joinLandscape(std::vector<Shape>& parts, Parameters& parameters);

}  // namespace farfield
