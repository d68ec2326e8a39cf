#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/descriptor.hpp"

namespace farfield::golden {

enum class IfTaken { Wait, Fail };

/// The sole right, among processes, to write the files of some probes in a folder. Shards and
/// single probes claim different names, so they share a folder freely. A claim leaves no file, and
/// ends with its process.
class Claim {
 public:
  /// Creates the folder, and clears it of what killed runs left. Fails if it cannot be written.
  Claim(const std::filesystem::path& folder, const std::vector<std::string>& names,
        IfTaken ifTaken);

 private:
  Descriptor folder_;
};

}  // namespace farfield::golden
