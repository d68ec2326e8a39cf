#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/descriptor.hpp"
#include "core/interrupt.hpp"

namespace farfield {

/// A new folder that is removed with all it holds: by its destructor, by an interrupt, or, after a
/// kill, by the next one with the same prefix.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::string& prefix = "farfield-scratch-");
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  void remove() const;

  std::filesystem::path path_;
  Descriptor opened_;
  std::optional<OnInterrupt> removal_;
};

}  // namespace farfield
