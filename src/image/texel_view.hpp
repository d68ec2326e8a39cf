#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "image/texels.hpp"

namespace farfield {

/// The first texel, in reading order, with NaN in any channel.
std::optional<glm::ivec2> firstNan(const Texels& texels);

/// A texture made fit to look at. RGBA8UI is shown as it is; any other is stretched from its least
/// value to its greatest, in grey if it has one channel. NaN is magenta and infinity cyan.
Image viewOf(const Texels& texels);

}  // namespace farfield
