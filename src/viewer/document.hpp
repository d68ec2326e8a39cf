#pragma once

#include <filesystem>
#include <string>

#include "scene/scene.hpp"

namespace farfield::viewer {

/// A scene that is being edited, and its file.
class Document {
 public:
  /// The arguments are those of `openScene`.
  explicit Document(const std::filesystem::path& file, Extent picture = {16, 9},
                    std::string camera = {});

  const std::filesystem::path& file() const { return file_; }
  Scene& scene() { return scene_; }
  const Scene& scene() const { return scene_; }
  bool isEdited() const { return scene_ != saved_; }

  /// Reads the file again; an error changes nothing. Unsaved edits are first saved to a copy,
  /// whose path is returned.
  std::filesystem::path reload();

  /// Replaces the file only if it is just as saving would have left it, with no comments or layout
  /// to lose. Otherwise it writes a copy beside it. Returns the path.
  std::filesystem::path save();

  /// Writes unsaved edits to a new copy, so that nothing saved on purpose is replaced. Returns its
  /// path, which is empty if there are none.
  std::filesystem::path rescueEdits() const;

 private:
  Scene load() const;
  std::filesystem::path unusedCopy() const;
  /// Whether it holds what saving `saved_` there gives.
  bool isOwn(const std::filesystem::path& path) const;

  std::filesystem::path file_;
  Extent picture_;
  std::string camera_;
  Scene scene_;
  Scene saved_;
  /// Where the last save went.
  std::filesystem::path target_;
};

/// "FOLDER/STEM_1", or the first higher number that no file has with any of these endings.
std::string unusedName(const std::filesystem::path& folder, const std::string& stem,
                       std::initializer_list<const char*> endings);

}  // namespace farfield::viewer
