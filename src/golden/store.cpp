#include "golden/store.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "core/draft.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestName = 200;

bool isWithin(const fs::path& inner, const fs::path& outer) {
  const auto real = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
  return *real(inner).lexically_relative(real(outer)).begin() != "..";
}

}  // namespace

void checkName(const std::string& name) {
  const bool plain = name == printable(name) && name.find_first_of("/\n\t") == std::string::npos;
  if (!plain || name.empty() || name.size() > kLongestName || name.starts_with('.')) {
    fail(
        "'{}' cannot be a name: use 1 to {} bytes of UTF-8, with no slash, control character or "
        "leading dot",
        printable(name), kLongestName);
  }
}

fs::path Store::picture(const std::string& name) const {
  return (folder_ / name).concat(kPictureSuffix);
}

fs::path Store::record(const std::string& name) const {
  return (folder_ / name).concat(kRecordSuffix);
}

std::vector<std::string> Store::names() const {
  if (!fs::exists(folder_)) return {};
  if (!fs::is_directory(folder_)) failAt({folder_.string()}, "not a folder");
  std::set<std::string> names;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    const bool ours = file.extension() == kPictureSuffix || file.extension() == kRecordSuffix;
    if (ours && !file.filename().string().starts_with('.')) names.insert(file.stem());
  }
  return {names.begin(), names.end()};
}

std::uintmax_t Store::bytes() const {
  if (!fs::is_directory(folder_)) return 0;
  std::uintmax_t total = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
    std::error_code notAFile;
    const std::uintmax_t size = entry.file_size(notAFile);
    if (!notAFile) total += size;
  }
  return total;
}

bool Store::hasPicture(const std::string& name) const { return fs::exists(picture(name)); }

Record Store::readRecord(const std::string& name) const {
  return parseRecord(readText(record(name)), shortPath(record(name)));
}

void Store::writeRecord(const std::string& name, const Record& record) const {
  writeFileAtomically(this->record(name), formatRecord(record));
}

void Store::copyFrom(const Store& source, const std::string& name) const {
  std::list<Draft> drafts;
  for (const auto file : {&Store::picture, &Store::record}) {
    const fs::path from = (source.*file)(name);
    if (fs::exists(from)) drafts.emplace_back((this->*file)(name), readFile(from));
  }
  for (Draft& draft : drafts) draft.commit();
}

void Store::remove(const std::string& name) const {
  const Uninterrupted both;
  for (const fs::path& file : {picture(name), record(name)}) {
    std::error_code error;
    fs::remove(file, error);
    if (error) failAt({shortPath(file)}, "cannot remove: {}", error.message());
  }
}

void OutFolder::requireApartFrom(const Store& goldens) const {
  const auto overlaps = [&](const fs::path& folder) {
    return isWithin(folder, goldens.folder()) || isWithin(goldens.folder(), folder);
  };
  if (isWithin(actual.folder(), goldens.folder()) || overlaps(expected.folder()) ||
      overlaps(diff.folder()) || overlaps(passes)) {
    fail("the output in {} would land in the golden folder {}; choose another --out",
         shortPath(actual.folder()), shortPath(goldens.folder()));
  }
}

}  // namespace farfield::golden
