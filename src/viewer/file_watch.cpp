#include "viewer/file_watch.hpp"

#include <sys/stat.h>

#include <utility>

namespace farfield::viewer {

void FileWatch::add(const std::filesystem::path& file) {
  if (!files_.contains(file)) files_[file].stamp = stampOf(file);
}

std::set<std::filesystem::path> FileWatch::poll() {
  std::set<std::filesystem::path> changed;
  for (auto& [file, watched] : files_) {
    const Stamp now = stampOf(file);
    const bool differs = std::exchange(watched.stamp, now) != now;
    if (std::exchange(watched.isSettling, differs) && !differs) changed.insert(file);
  }
  return changed;
}

FileWatch::Stamp FileWatch::stampOf(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace farfield::viewer
