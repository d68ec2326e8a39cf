#pragma once

#include <filesystem>

#include "image/compare.hpp"

namespace farfield {

/// Compares the pixels of two PNG files, in 16 bits if either has them. Writes the difference
/// image to `marks` unless that is empty.
Difference comparePngFiles(const std::filesystem::path& expected,
                           const std::filesystem::path& actual,
                           const std::filesystem::path& marks = {});

}  // namespace farfield
