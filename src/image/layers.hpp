#pragma once

#include "image/texels.hpp"

namespace farfield {

/// A picture's data for compositing, all of one size. Directions are in the world's axes.
struct Layers {
  /// RGBA16F: linear light, as it was before the exposure and the tone map.
  Texels light;
  /// RGBA16F: of length 1, or zero for the sky.
  Texels normals;
  /// RGBA32F: metres from the camera, or zero for the sky. W is the depth along the view, or 1e30.
  Texels positions;
};

}  // namespace farfield
