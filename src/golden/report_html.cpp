#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdint>

#include "core/embedded.hpp"
#include "core/files.hpp"
#include "golden/reports.hpp"
#include "image/png.hpp"

namespace farfield::golden {
namespace {

/// The page shows the roles in the order it finds them.
using Json = nlohmann::ordered_json;

std::string base64(std::string_view bytes) {
  constexpr const char* kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) bits |= (group[i] & 0xffU) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return text;
}

/// Colour and alpha go in separate opaque files, with no profile, because a browser's canvas
/// premultiplies and converts, and the page must show the true values.
std::vector<std::string> layersOf(Image color) {
  if (isOpaque(color)) return {base64(encodePng(color))};
  Image alpha = color;
  for (Rgba8& pixel : alpha.pixels()) pixel = {pixel.a, pixel.a, pixel.a};
  for (Rgba8& pixel : color.pixels()) pixel.a = 255;
  return {base64(encodePng(color)), base64(encodePng(alpha))};
}

/// A list with an object for each picture of each probe, from role to layers.
std::string picturesAsJson(const Results& results, const OutFolder& out) {
  Json list = Json::array();
  for (const ProbeResult& probe : results.probes) {
    for (const PictureResult& picture : probe.pictures) {
      Json& roles = list.emplace_back(Json::object());
      if (!picture.needsAttention()) continue;
      for (const auto& [role, file] : filesOf(picture, out)) roles[role] = layersOf(readPng(file));
    }
  }
  return list.dump();
}

/// No string in it can then close the script element.
std::string withoutTags(std::string_view json) {
  std::string safe;
  for (const char c : json) safe += c == '<' ? "\\u003c" : std::string(1, c);
  return safe;
}

std::string_view part(std::string_view name) {
  return embeddedFile(fmt::format("src/golden/page/{}", name)).value();
}

}  // namespace

std::string htmlReport(const Results& results, const OutFolder& out) {
  return fmt::format(fmt::runtime(part("report.html")), fmt::arg("style", part("report.css")),
                     fmt::arg("results", withoutTags(resultsToJson(results))),
                     fmt::arg("pictures", picturesAsJson(results, out)),
                     fmt::arg("viewer", part("viewer.js")), fmt::arg("script", part("report.js")));
}

}  // namespace farfield::golden
