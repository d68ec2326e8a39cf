#pragma once

#include "image/image.hpp"

namespace farfield {

inline constexpr int kBlueNoiseSide = 64;

/// A tile of evenly spaced thresholds from 0 to 1, in which those below any level lie well apart.
/// It is made on first use, in integers, so it is the same on every machine.
const Grid<float>& blueNoise();

}  // namespace farfield
