#include "golden/reports.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <list>
#include <set>

#include "core/draft.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

struct Kind {
  const char* stem;
  const char* extension;
  std::string (*text)(const Results&, const OutFolder&);

  std::string fileName(Shard shard) const {
    if (shard.count == 1) return fmt::format("{}.{}", stem, extension);
    return fmt::format("{}-{}-of-{}.{}", stem, shard.index, shard.count, extension);
  }

  /// `count` is a glob.
  bool isShardFile(const fs::path& file, const std::string& count = "[0-9]*") const {
    const std::string glob = fmt::format("{}-[0-9]*-of-{}.{}", stem, count, extension);
    return fnmatch(glob.c_str(), file.filename().c_str(), 0) == 0;
  }
};

template <std::string (*Text)(const Results&)>
std::string withoutPictures(const Results& results, const OutFolder& /*out*/) {
  return Text(results);
}

constexpr Kind kJson{"results", "json", withoutPictures<resultsToJson>};
constexpr Kind kKinds[] = {{"report", "html", htmlReport},
                           {"summary", "md", withoutPictures<markdownReport>},
                           {"junit", "xml", withoutPictures<junitReport>},
                           kJson};

}  // namespace

std::vector<PictureFile> filesOf(const PictureResult& picture, const OutFolder& out) {
  std::vector<PictureFile> files;
  if (picture.expected && picture.expected != picture.actual) {
    files.push_back({"expected", out.expected.picture(picture.name)});
  }
  if (picture.actual) files.push_back({"actual", out.actual.picture(picture.name)});
  if (picture.difference) files.push_back({"difference", out.diff.picture(picture.name)});
  return files;
}

std::vector<fs::path> writeReports(const Results& results, const OutFolder& out) {
  std::vector<fs::path> files;
  std::list<Draft> drafts;
  for (const Kind& kind : kKinds) {
    files.push_back(out.actual.folder() / kind.fileName(results.shard));
    drafts.emplace_back(files.back(), kind.text(results, out));
  }
  for (Draft& draft : drafts) draft.commit();
  return files;
}

std::vector<fs::path> writeProbeReport(const Results& results, const OutFolder& out) {
  const fs::path page = out.actual.folder() / (results.probes.at(0).name + ".report.html");
  if (results.exitStatus() == kExitSuccess) {
    fs::remove(page);
    return {};
  }
  writeFileAtomically(page, htmlReport(results, out));
  return {page};
}

void removeEarlierReports(const fs::path& folder, Shard shard) {
  if (!fs::is_directory(folder)) return;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    for (const Kind& kind : kKinds) {
      const bool ours = file.filename() == kind.fileName({}) || kind.isShardFile(file);
      const bool sibling = kind.isShardFile(file, std::to_string(shard.count)) &&
                           file.filename() != kind.fileName(shard);
      if (ours && !sibling) fs::remove(file);
    }
  }
}

std::vector<StoredResults> findResults(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::set<fs::path> whole;
  std::set<fs::path> shards;
  for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
    if (file.filename() == kJson.fileName({})) whole.insert(file);
    if (kJson.isShardFile(file)) shards.insert(file);
  }
  if (const fs::path own = folder / kJson.fileName({}); whole.contains(own)) whole = {own};
  std::vector<StoredResults> found;
  for (const fs::path& file : shards.empty() ? whole : shards) {
    found.push_back({readResults(file), file.parent_path()});
  }
  return found;
}

}  // namespace farfield::golden
