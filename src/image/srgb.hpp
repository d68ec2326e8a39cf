#pragma once

#include "core/host_math.hpp"

namespace farfield {

/// From an sRGB shade between 0 and 1 to linear light.
inline double linearFromSrgb(double shade) {
  return shade <= 0.04045 ? shade / 12.92 : host::pow((shade + 0.055) / 1.055, 2.4);
}

}  // namespace farfield
