#pragma once

#include <fmt/core.h>

#include <random>
#include <string>

namespace farfield {

/// A hidden file name, ending in ".tmp", that no other writer has. A process's id would not do: it
/// repeats among machines and containers that share a folder.
inline std::string draftName() {
  std::random_device random;
  return fmt::format(".{:08x}{:08x}.tmp", random(), random());
}

}  // namespace farfield
