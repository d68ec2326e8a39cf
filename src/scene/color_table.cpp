#include "scene/color_table.hpp"

#include <algorithm>
#include <sstream>

#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/names.hpp"
#include "core/parse.hpp"
#include "image/png.hpp"
#include "image/srgb.hpp"

namespace farfield {
namespace {

using Table = std::vector<glm::dvec3>;

glm::dvec3 decodeSrgb(const glm::dvec3& shade) {
  return {linearFromSrgb(shade.r), linearFromSrgb(shade.g), linearFromSrgb(shade.b)};
}

void checkCount(std::size_t count, const std::string& file) {
  if (count == 0 || count > kMaxColors) {
    failAt({file}, "a table needs from 1 to {} colours, not {}", kMaxColors, count);
  }
}

Table readHexLines(std::string_view text, const std::string& file) {
  Table table;
  std::istringstream lines{std::string(text)};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    if (line.empty()) continue;
    const std::optional<glm::dvec3> color = parseHexColor(line);
    if (!color) failAt({file, number}, "each line must be one colour, such as ff8800");
    table.push_back(*color);
    checkCount(table.size(), file);
  }
  checkCount(table.size(), file);
  return table;
}

/// Along the middle of the longer side. A strip of square swatches gives one colour for each.
Table readStrip(const std::string& file) {
  const Grid<Rgba16> image = decodePng<Rgba16>(readFile(file), file);
  const bool upright = image.size().height > image.size().width;
  const int length = std::max(image.size().width, image.size().height);
  const int breadth = std::min(image.size().width, image.size().height);
  const auto at = [&](int i) {
    return upright ? image.at(breadth / 2, i) : image.at(i, breadth / 2);
  };
  bool swatches = length % breadth == 0;
  for (int i = 0; i < length && swatches; ++i) swatches = at(i) == at(i - i % breadth);

  Table table;
  for (int i = 0; i < length; i += swatches ? breadth : 1) {
    table.push_back(decodeSrgb(glm::dvec3(at(i).r, at(i).g, at(i).b) / 65535.0));
  }
  checkCount(table.size(), file);
  return table;
}

}  // namespace

bool isColorFile(std::string_view name) {
  const std::string lower = lowerCase(name);
  return lower.ends_with(".png") || lower.ends_with(".hex");
}

std::optional<glm::dvec3> parseHexColor(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const auto bits = parseInteger<unsigned>(text, 16);
  if (text.size() != 6 || !bits) return std::nullopt;
  return decodeSrgb(glm::dvec3(*bits >> 16, (*bits >> 8) & 255, *bits & 255) / 255.0);
}

Table loadColors(const Colors& colors) {
  if (!colors.list.empty()) return colors.list;
  const std::string name = colors.name.empty() ? "sunset" : lowerCase(colors.name);
  if (name.ends_with(".png")) return readStrip(colors.name);
  if (name.ends_with(".hex")) return readHexLines(readText(colors.name), colors.name);
  if (const auto text = embeddedFile("shaders/colors/" + name + ".hex")) {
    return readHexLines(*text, name);
  }
  failAt(colors.origin, "there are no built-in colours '{}'{}", colors.name,
         didYouMean(colors.name, embeddedNames("shaders/colors/")));
}

}  // namespace farfield
