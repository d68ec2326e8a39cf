#pragma once

#include <array>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace farfield::mesh::gltf {

/// An assembly has some of each for every part.
inline constexpr std::array<std::string_view, 4> kLongLists{"bufferViews", "accessors", "meshes",
                                                            "nodes"};

/// Of the string whose text begins at `first`.
std::size_t endOfString(std::string_view text, std::size_t first);

/// A file's JSON. Parsed, it takes eight times its size, so the long lists are parsed an element at
/// a time. Bad syntax is an error, with a line if it `hasLines`.
class JsonText {
 public:
  JsonText(std::string text, bool hasLines);
  JsonText(const JsonText&) = delete;

  /// With null for each element of a long list.
  nlohmann::json outline() const;
  nlohmann::json element(std::string_view list, std::size_t index) const;

 private:
  std::size_t split(std::size_t opening, std::vector<std::string_view>& elements) const;

  std::string text_;
  /// The text with those lists emptied.
  std::string rest_;
  std::map<std::string, std::vector<std::string_view>, std::less<>> lists_;
};

}  // namespace farfield::mesh::gltf
