#include "scene/toml_value.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/files.hpp"
#include "core/names.hpp"

namespace farfield {
namespace {

constexpr int kMaxDottedKeyParts = 1000;

const toml::node& nodeOf(const std::shared_ptr<const void>& pointer) {
  return *static_cast<const toml::node*>(pointer.get());
}

std::string describe(const toml::node& node) {
  if (const auto* text = node.as_string()) return fmt::format("the string \"{:.40}\"", text->get());
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
  if (const auto* list = node.as_array()) return fmt::format("a list of {}", list->size());
  return node.is_table() ? "a table" : "a date or time";
}

/// toml++ limits the nesting of brackets but not of a.b.c, and recurses over both.
void refuseEndlessKeys(std::string_view text, const std::string& file) {
  int line = 1;
  int dots = 0;
  for (const char c : text) {
    if (c == '\n') ++line;
    if (c == '\n' || c == ',') dots = 0;
    if (c == '.' && ++dots == kMaxDottedKeyParts) {
      failAt({file, line}, "a dotted key may have at most {} parts", kMaxDottedKeyParts);
    }
  }
}

}  // namespace

TomlValue TomlValue::parse(std::string_view text, const std::string& file) {
  refuseEndlessKeys(text, file);
  try {
    const std::shared_ptr<const toml::node> root =
        std::make_shared<toml::table>(toml::parse(text, file));
    return {root, {}};
  } catch (const toml::parse_error& error) {
    failAt({file, static_cast<int>(error.source().begin.line)}, "not valid TOML: {}",
           error.description());
  }
}

TomlValue TomlValue::load(const std::filesystem::path& path) {
  return parse(readText(path), path.string());
}

SourceLocation TomlValue::where() const {
  const toml::source_region& source = nodeOf(node_).source();
  return {source.path ? *source.path : "", static_cast<int>(source.begin.line)};
}

bool TomlValue::isBoolean() const { return nodeOf(node_).is_boolean(); }
bool TomlValue::isNumber() const { return nodeOf(node_).is_number(); }
bool TomlValue::isText() const { return nodeOf(node_).is_string(); }
bool TomlValue::isList() const { return nodeOf(node_).is_array(); }
bool TomlValue::isTable() const { return nodeOf(node_).is_table(); }

bool TomlValue::boolean() const {
  if (!isBoolean()) reject("true or false");
  return nodeOf(node_).as_boolean()->get();
}

double TomlValue::number() const {
  if (!isNumber()) reject("a number");
  if (const auto* whole = nodeOf(node_).as_integer()) return static_cast<double>(whole->get());
  const double real = nodeOf(node_).as_floating_point()->get();
  if (!std::isfinite(real)) reject("a finite number");
  return real;
}

int TomlValue::integer() const {
  if (!isNumber() || number() != std::floor(number())) reject("a whole number");
  if (std::abs(number()) > std::numeric_limits<int>::max()) reject("a smaller number");
  return static_cast<int>(number());
}

const std::string& TomlValue::text() const {
  if (!isText()) reject("a string in quotes");
  return nodeOf(node_).as_string()->get();
}

std::size_t TomlValue::choice(std::span<const std::string> names) const {
  const auto found = std::ranges::find(names, lowerCase(text()));
  if (found == names.end()) {
    failAt(where(), "unknown {} '{}'{}", key_, text(), didYouMean(text(), names));
  }
  return found - names.begin();
}

std::vector<TomlValue> TomlValue::items() const {
  if (!isList()) reject("a list");
  std::vector<TomlValue> values;
  for (const toml::node& item : *nodeOf(node_).as_array()) values.push_back(child(&item, key_));
  return values;
}

std::vector<TomlValue> TomlValue::entries() const {
  if (!isTable()) reject("a table");
  std::vector<TomlValue> values;
  for (const auto& [name, value] : *nodeOf(node_).as_table()) {
    values.push_back(child(&value, name.str()));
  }
  return values;
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
  if (!isTable()) reject("a table");
  const toml::table& table = *nodeOf(node_).as_table();
  const auto found = table.find(key);
  if (found == table.end()) return std::nullopt;
  return child(&found->second, found->first.str());
}

void TomlValue::allowOnly(const std::vector<std::string>& keys) const {
  for (const TomlValue& entry : entries()) {
    if (std::ranges::find(keys, entry.key()) != keys.end()) continue;
    failAt(entry.where(), "unknown key '{}'{}{}", entry.key(),
           key_.empty() ? "" : fmt::format(" in '{}'", key_), didYouMean(entry.key(), keys));
  }
}

void TomlValue::reject(std::string_view expected) const {
  failAt(where(), "'{}' must be {}, not {}", key_, expected, describe(nodeOf(node_)));
}

}  // namespace farfield
