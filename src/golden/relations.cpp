#include <algorithm>

#include "core/names.hpp"
#include "golden/studio.hpp"
#include "image/compare_files.hpp"

namespace farfield::golden {
namespace {

struct Counterpart {
  std::string picture;
  Difference difference;
};

/// The picture of `other` that `target` means to the shot whose name ends in `suffix`.
std::string pictureMeant(const std::string& target, const std::string& suffix,
                         const Capture& other) {
  std::vector<std::string> pictures;
  pictures.reserve(other.shots.size());
  for (const CapturedShot& shot : other.shots) pictures.push_back(shot.picture);
  const bool bare = target == other.probe;
  if (bare && std::ranges::count(pictures, target + suffix) > 0) return target + suffix;
  if (std::ranges::count(pictures, target) > 0) return target;
  if (bare && pictures.size() == 1) return pictures[0];
  fail("a relation names '{}', which is not one picture{}", target, didYouMean(target, pictures));
}

Counterpart compareWith(const std::string& target, const Capture& capture, const CapturedShot& shot,
                        Studio& studio) {
  const std::string owner = ownerOf(target, studio.catalog());
  if (owner.empty()) {
    fail("a relation names '{}', and there is no such probe{}", target,
         didYouMean(target, namesOf(studio.catalog())));
  }
  const Capture& other = studio.capture(owner);
  if (!other.error.empty()) fail("a relation needs {}, which failed: {}", owner, other.error);
  const std::string picture =
      pictureMeant(target, shot.picture.substr(capture.probe.size()), other);
  if (picture == shot.picture) fail("a relation compares {} with itself", picture);
  return {picture, comparePngFiles(Store(other.folder).picture(picture),
                                   Store(capture.folder).picture(shot.picture))};
}

}  // namespace

std::vector<std::string> brokenRelations(const Capture& capture, const CapturedShot& shot,
                                         Studio& studio) {
  std::vector<std::string> broken;
  for (const std::string& target : shot.sameAs) {
    const auto [picture, difference] = compareWith(target, capture, shot, studio);
    if (!difference.any()) continue;
    broken.push_back(fmt::format("broken relation: it must be the same as {}, but {}", picture,
                                 describe(difference)));
  }
  for (const std::string& target : shot.differentFrom) {
    const auto [picture, difference] = compareWith(target, capture, shot, studio);
    if (difference.any()) continue;
    broken.push_back(fmt::format(
        "broken relation: it must differ from {}, but every pixel is the same", picture));
  }
  for (const std::string& claim : shot.falseClaims) broken.push_back("false expectation: " + claim);
  return broken;
}

}  // namespace farfield::golden
