#include "viewer/document.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "scene/open_scene.hpp"
#include "scene/scene_file.hpp"

namespace farfield::viewer {

namespace fs = std::filesystem;

Document::Document(const fs::path& file, Extent picture, std::string camera)
    : file_(file),
      picture_(picture),
      camera_(std::move(camera)),
      scene_(load()),
      saved_(scene_),
      target_(file) {}

Scene Document::load() const { return openScene(file_, picture_, camera_); }

fs::path Document::reload() {
  Scene fresh = load();
  // The echo of a save.
  if (target_ == file_ && fresh == saved_) return {};
  fs::path rescued = fresh != scene_ ? rescueEdits() : fs::path();
  saved_ = scene_ = std::move(fresh);
  target_ = file_;
  return rescued;
}

fs::path Document::save() {
  const fs::path target = isOwn(target_) ? target_ : unusedCopy();
  saveScene(scene_, target);
  saved_ = scene_;
  return target_ = target;
}

fs::path Document::rescueEdits() const {
  if (!isEdited()) return {};
  fs::path copy = unusedCopy();
  saveScene(scene_, copy);
  return copy;
}

fs::path Document::unusedCopy() const {
  return unusedName(file_.parent_path(), file_.stem().string() + "_edited", {".toml"}) + ".toml";
}

bool Document::isOwn(const fs::path& path) const {
  try {
    return readText(path) == formatScene(saved_, fs::absolute(path).parent_path());
  } catch (const Error&) {
    return false;
  }
}

std::string unusedName(const fs::path& folder, const std::string& stem,
                       std::initializer_list<const char*> endings) {
  for (int number = 1;; ++number) {
    std::string name = folder / fmt::format("{}_{}", stem, number);
    std::error_code leftToTheWriter;
    const auto isTaken = [&](const char* ending) {
      return fs::exists(name + ending, leftToTheWriter);
    };
    if (std::ranges::none_of(endings, isTaken)) return name;
  }
}

}  // namespace farfield::viewer
