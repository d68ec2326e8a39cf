#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/descriptor.hpp"
#include "core/interrupt.hpp"

namespace farfield {

/// A hidden file name, ending in ".tmp", that no other writer has. A process's id would not do: it
/// repeats among machines and containers that share a folder.
std::string draftName();

/// A file's new bytes, safe on the disk beside it. Files that belong together are all drafted
/// before any is committed, so that neither a full disk nor an interrupt parts them.
class Draft {
 public:
  /// Whether to wait for the disk, so that the bytes would survive a power cut.
  enum class Sync { Yes, No };

  /// Creates missing folders.
  Draft(const std::filesystem::path& path, std::string_view bytes, Sync sync = Sync::Yes);
  ~Draft();

  /// Takes the file's place in one step.
  void commit();

 private:
  [[noreturn]] void giveUp(std::error_code error);

  Uninterrupted writing_;
  std::filesystem::path path_;
  std::filesystem::path target_;
  /// Empty once committed.
  std::filesystem::path draft_;
  Descriptor file_;
};

/// Removes the drafts that killed processes left in `folder`.
void removeAbandonedDrafts(const std::filesystem::path& folder);

/// Creates the folder if it is missing, and fails unless files can be written in it.
void requireWritableFolder(const std::filesystem::path& folder);

}  // namespace farfield
