#pragma once

#include <filesystem>
#include <string>

#include "golden/probe.hpp"

namespace farfield {

struct GoldenMatch {
  bool passed = false;
  std::string explanation;
};

/// Compares `image` with a PNG file, bit for bit. On a mismatch it writes the image and the
/// difference under `out`. With FARFIELD_UPDATE=1 in the environment it rewrites the file instead,
/// though under CI only with FARFIELD_UPDATE=ci.
GoldenMatch matchGolden(const Image& image, const std::filesystem::path& file,
                        const std::filesystem::path& out, const Allowances& allow = {});

}  // namespace farfield
