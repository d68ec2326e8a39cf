#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/files.hpp"
#include "mesh/part.hpp"
#include "scene/color_table.hpp"
#include "scene/scene_file.hpp"
#include "scene/schema.hpp"
#include "scene/toml_value.hpp"
#include "scene/validate.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;
using Pieces = std::vector<std::string>;

constexpr std::size_t kLongestOneLineList = 72;

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
    quoted += control ? fmt::format("\\u{:04X}", static_cast<int>(c)) : std::string(1, c);
  }
  return quoted + '"';
}

std::string assignment(std::string_view key, std::string_view value) {
  const auto isPlain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  };
  const bool bare = !key.empty() && std::ranges::all_of(key, isPlain);
  return fmt::format("{} = {}", bare ? std::string(key) : quote(key), value);
}

std::string list(const Pieces& items) {
  std::string line = fmt::format("[{}]", fmt::join(items, ", "));
  if (line.size() <= kLongestOneLineList) return line;
  return fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "));
}

std::string inlineTable(const Pieces& assignments) {
  return assignments.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(assignments, ", "));
}

class SceneWriter {
 public:
  explicit SceneWriter(fs::path folder) : folder_(std::move(folder)) {}

  std::string write(const Scene& scene) const {
    std::string file = assignment("format", text(kSceneFormat)) + '\n';
    const Scene defaults;
    schema::forEachEntry<Scene>([&](const auto& entry) {
      file += sections(entry.key, scene.*entry.member, defaults.*entry.member);
    });
    return file;
  }

 private:
  static std::string section(std::string heading, const Pieces& lines) {
    for (const std::string& line : lines) heading += '\n' + line;
    return '\n' + heading + '\n';
  }

  template <schema::Table T>
  std::string sections(std::string_view key, const T& table, const T& defaults) const {
    const Pieces lines = changes(table, defaults);
    return lines.empty() ? "" : section(fmt::format("[{}]", key), lines);
  }

  template <schema::Table T>
  std::string sections(std::string_view key, const std::vector<T>& tables,
                       const std::vector<T>&) const {
    std::string all;
    for (const T& table : tables) all += section(fmt::format("[[{}]]", key), changes(table, {}));
    return all;
  }

  /// Compares text, because == would take -0 for a default of 0.
  template <schema::Table T>
  Pieces changes(const T& table, const T& defaults) const {
    Pieces assignments;
    schema::forEachEntry<T>([&](const auto& entry) {
      const std::string value = textOf(std::invoke(entry.member, table), entry);
      if (value == textOf(std::invoke(entry.member, defaults), entry)) return;
      assignments.push_back(assignment(entry.key, value));
    });
    return assignments;
  }

  std::string textOf(const auto& value, const auto&) const { return text(value); }
  std::string textOf(const ShaderUse& use, const auto& entry) const {
    return entry.rule.nameOnly ? shaderName(use.name) : text(use);
  }
  std::string textOf(const std::string& name,
                     const schema::Entry<std::string ShaderUse::*>&) const {
    return shaderName(name);
  }

  std::string textOf(const std::string& name,
                     const schema::Entry<std::string MeshUse::*>& entry) const {
    const std::optional<mesh::ModelName> model = mesh::parseModelName(name);
    return entry.key == "name" && model ? fileName(model->file, model->fragment) : quote(name);
  }

  std::string shaderName(const std::string& name) const {
    return isShaderFile(name) ? fileName(name) : quote(name);
  }

  std::string fileName(const std::string& name, const std::string& fragment = {}) const {
    const fs::path path = fs::absolute(name);
    const fs::path way = fs::relative(path.parent_path(), folder_);
    return quote((way / path.filename()).lexically_normal().string() + fragment);
  }

  std::string text(bool value) const { return fmt::to_string(value); }
  std::string text(int value) const { return fmt::to_string(value); }
  std::string text(const std::string& value) const { return quote(value); }
  std::string text(Extent size) const { return list({text(size.width), text(size.height)}); }
  std::string text(const Key& key) const { return list({text(key.time), text(key.value)}); }
  std::string text(const Vector& v) const { return list({text(v.x), text(v.y), text(v.z)}); }

  /// fmt writes the shortest digits that read back the same, but its "-0" would be an integer.
  std::string text(double value) const {
    return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
  }

  std::string text(schema::Enum auto value) const {
    return quote(schema::namesOf(value).at(static_cast<std::size_t>(value)));
  }

  template <class T>
  std::string text(const glm::vec<3, T>& v) const {
    return list({text(v.x), text(v.y), text(v.z)});
  }

  std::string text(const Number& number) const {
    if (number.isConstant()) return text(number.at(0));
    const Curve& curve = number.curve();
    return inlineTable({assignment("keys", text(curve.keys)),
                        assignment("interpolation", text(curve.interpolation)),
                        assignment("extension", text(curve.extension))});
  }

  std::string text(const std::map<std::string, Argument>& params) const {
    Pieces assignments;
    for (const auto& [name, argument] : params) {
      const std::vector<Number>& parts = argument.components;
      assignments.push_back(assignment(name, parts.size() == 1 ? text(parts[0]) : text(parts)));
    }
    return inlineTable(assignments);
  }

  std::string text(const Colors& colors) const {
    if (!colors.list.empty()) return text(colors.list);
    return isColorFile(colors.name) ? fileName(colors.name) : quote(colors.name);
  }

  std::string text(const MeshUse& use) const {
    if (use.model && use.name.empty()) fail("a model that is only in memory cannot be saved");
    const Pieces assignments = changes(use, {});
    if (assignments.size() > 1) return inlineTable(assignments);
    return textOf(use.name, std::get<0>(schema::kTable<MeshUse>));
  }

  std::string text(const ShaderUse& use) const {
    return use.params.empty() ? shaderName(use.name) : inlineTable(changes(use, {}));
  }

  template <class T>
  std::string text(const std::optional<T>& value) const {
    return value ? text(*value) : "";
  }

  template <class T>
  std::string text(const std::vector<T>& values) const {
    Pieces items;
    for (const T& value : values) items.push_back(text(value));
    return list(items);
  }

  template <schema::Table T>
  std::string text(const T& table) const {
    return inlineTable(changes(table, {}));
  }

  fs::path folder_;
};

}  // namespace

std::string formatScene(const Scene& scene, const fs::path& folder) {
  validate(scene);
  return SceneWriter(fs::absolute(folder)).write(scene);
}

void saveScene(const Scene& scene, const fs::path& path) {
  const std::string text = formatScene(scene, fs::absolute(path).parent_path());
  // A good file must not be replaced by one that cannot be opened again.
  if (text.size() > kMaxTextBytes) {
    failAt({path.string()}, "the scene needs {} bytes; the limit is {}", text.size(),
           kMaxTextBytes);
  }
  TomlValue::parse(text, path.string());
  writeFileAtomically(path, text);
}

}  // namespace farfield
