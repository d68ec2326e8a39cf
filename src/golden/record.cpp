#include "golden/record.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "core/error.hpp"
#include "core/parse.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

constexpr std::string_view kMagic = "farfield-record";
constexpr int kVersion = 1;

std::string sizeText(Extent size) { return fmt::format("{}x{}", size.width, size.height); }

std::string oneLine(std::string_view name) {
  std::string line = printable(name);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string asWord(const std::string& name) {
  if (!name.empty() && name.find_first_of(" \t\"") == std::string::npos) return name;
  std::ostringstream word;
  word << std::quoted(name);
  return word.str();
}

std::vector<std::string> wordsOf(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  return words;
}

Hash parseHash(const std::string& word) {
  const auto value = parseInteger<std::uint64_t>(word, 16);
  if (word.size() != 16 || !value) fail("'{}' is not a hash of 16 hexadecimal digits", word);
  return {*value};
}

void checkHeader(const std::vector<std::string>& words) {
  if (words.size() != 2 || words[0] != kMagic) fail("expected '{} {}'", kMagic, kVersion);
  if (words[1] != std::to_string(kVersion)) {
    fail("the record has version {}, and this Farfield reads up to {}", words[1], kVersion);
  }
}

void addLine(const std::vector<std::string>& words, Record& record) {
  if (words[0] == "pixels" && words.size() == 3) {
    record.size = parseExtent(words[1]);
    record.pixels = parseHash(words[2]);
  } else if (words[0] == "pass" && words.size() == 6) {
    record.passes.push_back(
        {words[1], words[2], words[3], parseExtent(words[4]), parseHash(words[5])});
  } else {
    fail("expected 'pixels SIZE HASH' or 'pass NAME OUTPUT FORMAT SIZE HASH'");
  }
}

bool hasPass(const Record& record, const std::string& name) {
  return std::ranges::count(record.passes, name, &PassHash::pass) > 0;
}

}  // namespace

Hash hashOfPixels(const Image& image) {
  return hashOf(sizeText(image.size())).then(std::as_bytes(image.pixels()));
}

Record recordOf(const Picture& picture) {
  Record record{picture.color.size(), hashOfPixels(picture.color)};
  for (const auto& [pass, resource, texels] : picture.passes) {
    record.passes.push_back({oneLine(pass), oneLine(resource), infoOf(texels.format).name,
                             texels.size, hashOf(texels.bytes)});
  }
  return record;
}

std::string formatRecord(const Record& record) {
  std::string text = fmt::format("{} {}\npixels {} {}\n", kMagic, kVersion, sizeText(record.size),
                                 record.pixels.hex());
  for (const auto& [pass, resource, format, size, hash] : record.passes) {
    text += fmt::format("pass {} {} {} {} {}\n", asWord(pass), asWord(resource), format,
                        sizeText(size), hash.hex());
  }
  return text;
}

Record parseRecord(std::string_view text, const std::string& file) {
  Record record;
  std::istringstream lines{std::string(text)};
  SourceLocation where{file};
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> words = wordsOf(line);
    try {
      if (++where.line == 1) {
        checkHeader(words);
      } else if (!words.empty()) {
        addLine(words, record);
      }
    } catch (const Error& error) {
      throw Error(where, error.cause());
    }
  }
  if (record.size.area() == 0) failAt({file}, "the record has no 'pixels' line");
  return record;
}

PassChange firstChange(const Record& before, const Record& after) {
  const auto [old, now] = std::ranges::mismatch(before.passes, after.passes);
  const bool oldLeft = old != before.passes.end();
  const bool nowLeft = now != after.passes.end();
  if (!oldLeft && !nowLeft) return {};
  if (nowLeft && !hasPass(before, now->pass)) return {now->pass, now->pass + " (a new pass)"};
  if (oldLeft && !hasPass(after, old->pass)) return {old->pass, old->pass + " (no longer runs)"};
  const PassHash& changed = nowLeft ? *now : *old;
  return {changed.pass, fmt::format("{} (output '{}')", changed.pass, changed.resource)};
}

}  // namespace farfield::golden
