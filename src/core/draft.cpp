#include "core/draft.hpp"

#include <fcntl.h>

#include <cerrno>
#include <random>

#include "core/error.hpp"
#include "core/leftovers.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

bool writeAll(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

[[noreturn]] void failToWrite(const fs::path& path, std::error_code error) {
  failAt({path.string()}, "cannot write: {}", error.message());
}

}  // namespace

std::string draftName() {
  std::random_device random;
  return fmt::format(".{:08x}{:08x}.tmp", random(), random());
}

Draft::Draft(const fs::path& path, std::string_view bytes, Sync sync) : path_(path) {
  std::error_code error;
  // Renaming would replace a device or a link itself, instead of what it stands for.
  target_ = fs::weakly_canonical(fs::absolute(path, error), error);
  if (!error) fs::create_directories(target_.parent_path(), error);
  if (error) giveUp(error);
  const fs::file_status old = fs::status(target_, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    failAt({path.string()}, "cannot write: not a regular file");
  }

  draft_ = target_.parent_path() / draftName();
  file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_.isOpen()) giveUp({errno, std::generic_category()});
  markInUse(file_);
  // Not every file system has permissions.
  if (fs::exists(old)) fs::permissions(draft_, old.permissions(), error);
  if (!writeAll(file_, bytes) || (sync == Sync::Yes && fsync(file_.number()) != 0)) {
    giveUp({errno, std::generic_category()});
  }
}

Draft::~Draft() { unlink(draft_.c_str()); }

void Draft::commit() {
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) giveUp(error);
  draft_.clear();
}

void Draft::giveUp(std::error_code error) {
  unlink(draft_.c_str());
  failToWrite(path_, error);
}

void removeAbandonedDrafts(const fs::path& folder) {
  std::string glob = ".";
  for (int digit = 0; digit < 16; ++digit) glob += "[0-9a-f]";
  removeLeftovers(folder, glob + ".tmp");
}

void requireWritableFolder(const fs::path& folder) {
  const Uninterrupted creating;
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error = {errno, std::generic_category()};
  if (error) failToWrite(folder, error);
}

}  // namespace farfield
