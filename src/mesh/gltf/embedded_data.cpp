#include "mesh/gltf/embedded_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/parse.hpp"
#include "mesh/gltf/json_text.hpp"

namespace farfield::mesh::gltf {
namespace {

constexpr std::size_t kLongUri = 1024;
/// With no comma it is no data URI.
constexpr std::string_view kStandIn = "data:#";

/// Some writers escape slashes. Any other escape, or fault, is left to the parser.
bool isPlain(std::string_view string) {
  for (std::size_t i = 0; i < string.size(); ++i) {
    if (string[i] < ' ' || (string[i] == '\\' && string.substr(i + 1, 1) != "/")) return false;
  }
  return true;
}

}  // namespace

std::string EmbeddedData::takeFrom(const Bytes& text) {
  std::string whole = text.read();
  std::string rest;
  std::size_t copied = 0;
  std::string_view previous;
  for (std::size_t quote = whole.find('"'); quote != std::string::npos;) {
    const std::size_t end = endOfString(whole, quote + 1);
    const auto string = std::string_view(whole).substr(quote + 1, end - quote - 1);
    if (previous == "uri" && string.size() > kLongUri && string.starts_with("data:") &&
        isPlain(string)) {
      rest.append(whole, copied, quote + 1 - copied);
      rest += fmt::format("{}{}", kStandIn, uris_.size());
      uris_.push_back(text.slice(quote + 1, string.size()));
      copied = end;
    }
    previous = string;
    quote = whole.find('"', end + 1);
  }
  if (copied == 0) return whole;
  rest.append(whole, copied);
  return rest;
}

Bytes EmbeddedData::fetch(const std::string& uri, const std::filesystem::path& folder) const {
  const std::size_t index =
      uri.starts_with(kStandIn)
          ? parseInteger<std::size_t>(uri.substr(kStandIn.size())).value_or(uris_.size())
          : uris_.size();
  if (index >= uris_.size()) return Bytes::ofUri(uri, folder);
  std::string written = uris_[index].read();
  std::erase(written, '\\');
  return Bytes::ofUri(written, folder);
}

}  // namespace farfield::mesh::gltf
