#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace farfield {

/// A value in a TOML file. Asking for the wrong type is an Error with the file, line and key.
/// Each value keeps the whole parsed file alive.
class TomlValue {
 public:
  /// Both return the root table. `file` is the name that errors give.
  static TomlValue parse(std::string_view text, const std::string& file);
  static TomlValue load(const std::filesystem::path& path);

  /// The key that holds this value, or the list that it is in.
  std::string_view key() const { return key_; }
  SourceLocation where() const;

  bool isBoolean() const;
  bool isNumber() const;
  bool isText() const;
  bool isList() const;
  bool isTable() const;

  bool boolean() const;
  /// Always finite. `1` and `1.0` are the same to this and to `integer`.
  double number() const;
  int integer() const;
  const std::string& text() const;
  /// The index of this text in `names`, which are in lower case; the text's own case is ignored.
  std::size_t choice(std::span<const std::string> names) const;

  std::vector<TomlValue> items() const;
  /// A table's values, in order of key.
  std::vector<TomlValue> entries() const;
  std::optional<TomlValue> find(std::string_view key) const;
  /// Fails with a suggestion if this table has any other key.
  void allowOnly(const std::vector<std::string>& keys) const;

  /// Fails with "'KEY' must be `expected`, not a string".
  [[noreturn]] void reject(std::string_view expected) const;

 private:
  TomlValue(std::shared_ptr<const void> node, std::string_view key)
      : node_(std::move(node)), key_(key) {}
  TomlValue child(const void* node, std::string_view key) const { return {{node_, node}, key}; }

  /// A toml::node, unnamed here because its header is slow to compile.
  std::shared_ptr<const void> node_;
  std::string_view key_;
};

}  // namespace farfield
