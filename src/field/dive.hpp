#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <optional>
#include <string_view>
#include <vector>

#include "space/box.hpp"

namespace farfield {

inline constexpr double kDeepestDive = 10'000;

/// A point of the Menger sponge, exactly: the smaller cube that holds it at each level, by a digit
/// from 0 to 2 on each axis. The list repeats for ever.
using DivePath = std::vector<glm::ivec3>;

/// Reads digits in threes, as in "022 120". Nothing if the text is not that.
std::optional<DivePath> parseDivePath(std::string_view text);

/// Where the path leads, rounded, in a sponge that runs from -1 to 1.
glm::dvec3 targetOf(const DivePath& path);

/// The sponge as shaders/anchored/menger.glsl reads it. Its origin is the eye, and the cubes of the
/// dive's level are 2 across.
struct SpongeView {
  std::vector<glm::vec4> arguments;
  Box box;
};

/// `eye` is measured from the path's target, in the same units.
SpongeView viewSponge(const DivePath& path, double level, const glm::dvec3& eye);

}  // namespace farfield
