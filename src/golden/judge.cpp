#include "golden/judge.hpp"

#include "core/error.hpp"
#include "golden/text.hpp"
#include "image/png.hpp"

namespace farfield::golden {
namespace {

void markStale(PictureResult& result, std::string_view why) {
  result.staleRecord = true;
  result.notes.push_back(fmt::format("stale record: {}", why));
}

void explain(PictureResult& result, const Store& goldens, const Store& actuals) {
  if (!std::filesystem::exists(actuals.record(result.name))) return;
  const Record after = actuals.readRecord(result.name);
  Record before;
  try {
    before = goldens.readRecord(result.name);
  } catch (const Error& error) {
    return markStale(result, error.what());
  }
  if (before.pixels != result.expected) {
    return markStale(result, "it describes other pixels than the golden's, so it names no pass");
  }

  const PassChange change = firstChange(before, after);
  result.firstChangedPass = change.pass;
  if (change.pass.empty()) {
    if (result.status != Status::Match && !after.passes.empty()) {
      result.notes.emplace_back("no pass changed: the difference arose after the last");
    }
  } else if (result.status == Status::Match) {
    markStale(result, "the pixels match, but not the pass " + change.description);
  } else {
    result.notes.push_back("first changed pass: " + change.description);
  }
}

/// Marks the result if there is none to read.
std::optional<Image> readGolden(const Store& goldens, PictureResult& result) {
  const std::string file = shortPath(goldens.picture(result.name));
  if (!goldens.hasPicture(result.name)) {
    result.status = Status::Missing;
    result.notes.push_back("there is no golden " + file);
    return std::nullopt;
  }
  try {
    Image golden = readPng(file);
    result.expected = hashOfPixels(golden);
    return golden;
  } catch (const Error& error) {
    result.status = Status::Unreadable;
    result.notes.emplace_back(error.what());
    return std::nullopt;
  }
}

}  // namespace

PictureResult judge(const std::string& name, const Store& goldens, const OutFolder& out) {
  out.expected.remove(name);
  out.diff.remove(name);
  const Image actual = readPng(out.actual.picture(name));
  PictureResult result{.name = name, .actual = hashOfPixels(actual)};
  const std::optional<Image> expected = readGolden(goldens, result);
  if (!expected) return result;

  if (const Difference difference = compare(*expected, actual); difference.any()) {
    result.status = Status::Changed;
    result.difference = difference;
    result.notes.push_back(describe(difference));
    writePng(out.expected.picture(name), *expected);
    writePng(out.diff.picture(name), differenceImage(*expected, actual));
  }
  explain(result, goldens, out.actual);
  return result;
}

PictureResult judgeOrphan(const std::string& name, const Store& goldens, const OutFolder& out) {
  PictureResult result{.name = name};
  if (const auto golden = readGolden(goldens, result)) {
    writePng(out.expected.picture(name), *golden);
  }
  const auto file = goldens.hasPicture(name) ? goldens.picture(name) : goldens.record(name);
  result.status = Status::Orphaned;
  result.notes = {"no probe makes " + printable(shortPath(file))};
  return result;
}

void accept(PictureResult& result, const Store& source, const Store& goldens) {
  if (result.status != Status::Match) {
    goldens.copyFrom(source, result.name);
    result.status = result.status == Status::Missing ? Status::Added : Status::Updated;
    if (!result.difference) result.notes.clear();
    result.notes.push_back("wrote " + shortPath(goldens.picture(result.name)));
  } else if (result.staleRecord) {
    goldens.writeRecord(result.name, source.readRecord(result.name));
    result.notes.push_back("refreshed " + shortPath(goldens.record(result.name)));
  }
  result.staleRecord = false;
}

}  // namespace farfield::golden
