#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/printable.hpp"

namespace farfield::golden {

/// One word for a POSIX shell, quoted only if it must be.
std::string shellWord(std::string_view text);

/// Relative if it is under the current folder.
std::string shortPath(const std::filesystem::path& path);

/// "1 probe", "2 probes".
std::string counted(std::size_t count, std::string_view noun);

/// The pieces that are not empty.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace farfield::golden
