#include "mesh/gltf/json_text.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/error.hpp"

namespace farfield::mesh::gltf {
namespace {

using nlohmann::json;

int depthChangeOf(char mark) {
  if (mark == '{' || mark == '[') return 1;
  return mark == '}' || mark == ']' ? -1 : 0;
}

void checkSyntax(std::string_view text, bool hasLines) {
  if (json::accept(text)) return;
  try {
    std::ignore = json::parse(text, [](int, json::parse_event_t, json&) { return false; });
  } catch (const json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    const int line = hasLines ? 1 + static_cast<int>(std::ranges::count(before, '\n')) : 0;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(": ") + 2);
    failAt({.line = line}, "bad JSON: {}", cause.substr(0, cause.find("; last read")));
  } catch (const json::out_of_range&) {
    fail("bad JSON: a number is too large");
  }
}

}  // namespace

std::size_t endOfString(std::string_view text, std::size_t first) {
  while (first < text.size() && text[first] != '"') first += text[first] == '\\' ? 2 : 1;
  return std::min(first, text.size());
}

JsonText::JsonText(std::string text, bool hasLines) : text_(std::move(text)) {
  checkSyntax(text_, hasLines);
  // The parser stops at a zero, with which some writers pad.
  text_.resize(std::min(text_.find('\0'), text_.size()));
  std::size_t copied = 0;
  std::string key;
  int depth = 0;
  for (std::size_t at = 0; at < text_.size(); ++at) {
    const char mark = text_[at];
    if (mark == '"') {
      const std::size_t quote = std::exchange(at, endOfString(text_, at + 1));
      if (depth == 1) key = json::parse(std::string_view(text_).substr(quote, at + 1 - quote));
    } else if (mark == ':' && depth == 1) {
      lists_.erase(key);  // Of two members with one name, the later counts.
    } else if (mark == '[' && depth == 1 && std::ranges::count(kLongLists, key) > 0) {
      rest_.append(text_, copied, at + 1 - copied);
      copied = at = split(at, lists_[key]);
    } else {
      depth += depthChangeOf(mark);
    }
  }
  rest_.append(text_, copied);
}

/// Returns where the list closes.
std::size_t JsonText::split(std::size_t opening, std::vector<std::string_view>& elements) const {
  std::size_t first = opening + 1;
  std::size_t at = text_.find_first_not_of(" \t\r\n", first);
  if (text_[at] == ']') return at;
  for (int depth = 0;; ++at) {
    if (text_[at] == '"') at = endOfString(text_, at + 1);
    depth += depthChangeOf(text_[at]);
    if (depth > 0 || (depth == 0 && text_[at] != ',')) continue;
    elements.push_back(std::string_view(text_).substr(first, at - first));
    if (depth < 0) return at;
    first = at + 1;
  }
}

json JsonText::outline() const {
  json root = json::parse(rest_);
  if (!root.is_object()) return root;
  for (const auto& [name, elements] : lists_) root[name] = json::array_t(elements.size());
  return root;
}

json JsonText::element(std::string_view list, std::size_t index) const {
  return json::parse(lists_.find(list)->second[index]);
}

}  // namespace farfield::mesh::gltf
