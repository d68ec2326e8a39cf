#pragma once

#include <string>
#include <string_view>

namespace farfield {

/// Valid UTF-8 with no control character but newline and tab; '?' stands for anything else.
std::string printable(std::string_view text);

}  // namespace farfield
