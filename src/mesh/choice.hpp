#pragma once

#include <span>
#include <string>
#include <string_view>

namespace farfield::mesh {

/// Finds a scene or an animation (the `kind`) by its name, or else by its number from 0.
std::size_t choose(std::string_view kind, const std::string& wanted,
                   std::span<const std::string> names);

}  // namespace farfield::mesh
