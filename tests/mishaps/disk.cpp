// Preloaded, this spoils the writing of files whose paths contain $MISHAP_PATH. The files are
// counted from 1, in each process, as they are first written.
//   DISK_FULL_AT=N   the Nth file and all later ones find the disk full
//   SIGNAL_AT=N      halfway through the Nth, the process gets the signal numbered $SIGNAL
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <vector>

#include "setting.hpp"

namespace {

/// Which of the chosen files this is, or 0.
int placeOf(int descriptor) {
  static std::mutex mutex;
  static auto* const seen = new std::vector<std::string>();
  const char* chosen = std::getenv("MISHAP_PATH");
  std::error_code closed;
  const std::string path =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), closed);
  if (!chosen || path.find(chosen) == std::string::npos) return 0;
  const std::scoped_lock lock(mutex);
  if (std::ranges::count(*seen, path) == 0) seen->push_back(path);
  return static_cast<int>(std::ranges::find(*seen, path) - seen->begin()) + 1;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t write(int descriptor, const void* bytes, size_t count) {
  const int place = placeOf(descriptor);
  const bool isFull = hasReached("DISK_FULL_AT", place);
  const bool signals = place > 0 && place == setting("SIGNAL_AT");
  if (!isFull && !signals) return syscall(SYS_write, descriptor, bytes, count);
  if (lseek(descriptor, 0, SEEK_CUR) == 0) {
    return syscall(SYS_write, descriptor, bytes, (count + 1) / 2);
  }
  if (isFull) {
    errno = ENOSPC;
    return -1;
  }
  raise(setting("SIGNAL"));
  return syscall(SYS_write, descriptor, bytes, count);
}
