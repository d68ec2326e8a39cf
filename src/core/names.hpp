#pragma once

#include <span>
#include <string>
#include <string_view>

namespace farfield {

/// Lowers ASCII letters whatever the locale.
std::string lowerCase(std::string_view text);

/// The end of a message about an unknown name: "; did you mean 'box'?" if one is close, else a
/// list of the known names if that is short, else nothing.
std::string didYouMean(std::string_view unknown, std::span<const std::string> known);

}  // namespace farfield
