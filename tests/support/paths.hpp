#pragma once

#include <filesystem>
#include <string_view>

#include "core/temporary_folder.hpp"

namespace farfield::test {

/// The root of the checkout.
std::filesystem::path sourceDirectory();

/// Where the tests, the probes and `farfield` are.
std::filesystem::path programDirectory();

/// A new empty folder that is removed with all it holds. Its name has a space and an accent, so
/// every test that uses one also covers such paths.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path_); }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path() / name; }

  /// Returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  /// It holds a lock on itself, for which commands that were given it would wait.
  TemporaryFolder outer_{"farfield-test-"};
  std::filesystem::path path_ = outer_.path() / "farfield tést";
};

}  // namespace farfield::test
