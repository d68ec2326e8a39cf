#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>

namespace farfield::viewer {

/// Notices when files are written, replaced, removed or created.
class FileWatch {
 public:
  /// Call it before reading the file. One that is already watched stays as it was.
  void add(const std::filesystem::path& file);

  /// The files that have changed, and then stayed the same from the last call to this one, so
  /// that an editor has time to finish writing.
  std::set<std::filesystem::path> poll();

 private:
  /// All zero for a missing file.
  struct Stamp {
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;

    bool operator==(const Stamp&) const = default;
  };

  struct Watched {
    Stamp stamp;
    bool isSettling = false;
  };

  static Stamp stampOf(const std::filesystem::path& file);

  std::map<std::filesystem::path, Watched> files_;
};

}  // namespace farfield::viewer
