#include <algorithm>
#include <map>

#include "core/names.hpp"
#include "mesh/gltf.hpp"
#include "mesh/part.hpp"
#include "scene/color_table.hpp"
#include "scene/scene_file.hpp"
#include "scene/toml_value.hpp"
#include "scene/validate.hpp"
#include "scene/value_check.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;
using schema::Rule;

template <schema::Enum E>
E readEnum(const TomlValue& value) {
  return static_cast<E>(value.choice(schema::namesOf(E{})));
}

/// A list's items, or anything else as a list of one.
std::vector<TomlValue> itemsOrSelf(const TomlValue& value) {
  return value.isList() ? value.items() : std::vector{value};
}

/// One curve for each component of the keys' values.
std::vector<Number> readCurves(const TomlValue& table) {
  table.allowOnly({"keys", "interpolation", "extension"});
  Curve style;
  if (const auto how = table.find("interpolation"))
    style.interpolation = readEnum<Interpolation>(*how);
  if (const auto how = table.find("extension")) style.extension = readEnum<Extension>(*how);

  const std::optional<TomlValue> keys = table.find("keys");
  std::vector<Curve> curves;
  for (const TomlValue& key : keys ? keys->items() : std::vector<TomlValue>{}) {
    const std::vector<TomlValue> pair = itemsOrSelf(key);
    if (pair.size() != 2)
      failAt(key.where(), "write each key as [time, value] or [time, [x, y, z]]");
    const std::vector<TomlValue> values = itemsOrSelf(pair[1]);
    if (curves.empty()) curves.resize(values.size(), style);
    if (values.empty() || values.size() != curves.size()) {
      failAt(key.where(), "every key of '{}' needs a value, all of the same length", table.key());
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      curves[i].keys.push_back({pair[0].number(), values[i].number()});
    }
  }
  if (curves.empty()) failAt(table.where(), "a curve needs 'keys', as in [[0, 0], [2, 90]]");
  try {
    return {curves.begin(), curves.end()};
  } catch (const Error& error) {
    failAt(keys->where(), "{}", error.cause());
  }
}

Number readNumber(const TomlValue& value) {
  if (value.isNumber()) return value.number();
  if (!value.isTable()) value.reject("a number or a curve");
  std::vector<Number> curves = readCurves(value);
  if (curves.size() != 1) failAt(value.where(), "each key of '{}' takes one number", value.key());
  return std::move(curves[0]);
}

Number readParameter(const TomlValue& value) {
  return value.isBoolean() ? Number(value.boolean() ? 1 : 0) : readNumber(value);
}

/// A number, a list of numbers or curves, or a curve whose keys hold lists.
std::vector<Number> readComponents(const TomlValue& value, Number (*readOne)(const TomlValue&)) {
  if (value.isTable()) return readCurves(value);
  std::vector<Number> components;
  for (const TomlValue& item : itemsOrSelf(value)) components.push_back(readOne(item));
  return components;
}

std::string_view tripleWanted(const Rule& rule) {
  return rule.spreads ? "one number or three" : "three numbers, [x, y, z]";
}

template <class T>
std::vector<T> spreadToThree(std::vector<T> parts, const TomlValue& value, const Rule& rule) {
  if (parts.size() == 1 && rule.spreads) return {parts[0], parts[0], parts[0]};
  if (parts.size() == 3) return parts;
  if (!value.isTable()) value.reject(tripleWanted(rule));
  failAt(value.where(), "each key of '{}' takes {}", value.key(), tripleWanted(rule));
}

using FileKind = bool (*)(std::string_view name);

std::vector<std::string> filesIn(const fs::path& folder, FileKind isOfKind) {
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (isOfKind(entry.path().string())) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

class SceneReader {
 public:
  explicit SceneReader(fs::path folder) : folder_(std::move(folder)) {}

  template <schema::Table T>
  void readTable(const TomlValue& table, T& target, std::vector<std::string> otherKeys = {}) {
    schema::forEachEntry<T>([&](const auto& entry) { otherKeys.emplace_back(entry.key); });
    table.allowOnly(otherKeys);
    const SourceLocation start = table.where();
    if constexpr (schema::HasOrigin<T>) target.origin = {start};

    schema::forEachEntry<T>([&](const auto& entry) {
      const std::optional<TomlValue> value = table.find(entry.key);
      if (!value) return;
      const SourceLocation where = value->where();
      keyLines_.emplace(std::pair(start.line, entry.key), where.line);
      auto& member = std::invoke(entry.member, target);
      read(*value, member, entry.rule);
      // Validation would check this too, but could name only the table's line.
      schema::ValueCheck{where, entry.key, entry.rule}(member);
    });
  }

  SourceLocation locate(const Origin& table, std::string_view key) const {
    const auto found = keyLines_.find({table.line, key});
    return {table.file, found == keyLines_.end() ? table.line : found->second};
  }

 private:
  void read(const TomlValue& value, bool& target, const Rule&) { target = value.boolean(); }
  void read(const TomlValue& value, int& target, const Rule&) { target = value.integer(); }
  void read(const TomlValue& value, double& target, const Rule&) { target = value.number(); }
  void read(const TomlValue& value, std::string& target, const Rule&) { target = value.text(); }
  void read(const TomlValue& value, Number& target, const Rule&) { target = readNumber(value); }

  template <schema::Enum E>
  void read(const TomlValue& value, E& target, const Rule&) {
    target = readEnum<E>(value);
  }

  void read(const TomlValue& value, Vector& target, const Rule& rule) {
    if (value.isText() || value.isBoolean()) value.reject(tripleWanted(rule));
    const std::vector<Number> parts = spreadToThree(readComponents(value, readNumber), value, rule);
    target = {parts[0], parts[1], parts[2]};
  }

  template <class T>
  void read(const TomlValue& value, glm::vec<3, T>& target, const Rule& rule) {
    if (value.isTable()) failAt(value.where(), "'{}' cannot follow a curve", value.key());
    const std::vector<TomlValue> parts = spreadToThree(itemsOrSelf(value), value, rule);
    for (int i = 0; i < 3; ++i) read(parts[i], target[i], rule);
  }

  void read(const TomlValue& value, Extent& target, const Rule&) {
    const std::vector<TomlValue> sides = itemsOrSelf(value);
    if (sides.size() != 2) value.reject("[width, height]");
    target = {sides[0].integer(), sides[1].integer()};
  }

  void read(const TomlValue& table, std::map<std::string, Argument>& params, const Rule&) {
    for (const TomlValue& value : table.entries()) {
      Argument& argument = params[std::string(value.key())];
      argument.origin = {value.where()};
      argument.components = readComponents(value, readParameter);
    }
  }

  void read(const TomlValue& value, ShaderUse& use, const Rule& rule) {
    const bool withParams = value.isTable() && !rule.nameOnly;
    if (withParams) readTable(value, use);
    const std::optional<TomlValue> name = withParams ? value.find("name") : value;
    if (!name) return;
    use.origin = {name->where()};
    use.name = isShaderFile(name->text()) ? findFile(*name, isShaderFile) : name->text();
  }

  void read(const TomlValue& value, std::vector<double>& numbers, const Rule&) {
    for (const TomlValue& item : itemsOrSelf(value)) numbers.push_back(item.number());
  }

  void read(const TomlValue& value, Colors& colors, const Rule& rule) {
    colors.origin = {value.where()};
    if (value.isText()) {
      colors.name = isColorFile(value.text()) ? findFile(value, isColorFile) : value.text();
      return;
    }
    if (!value.isList()) value.reject("a name, a file or a list of colours");
    for (const TomlValue& item : value.items()) {
      glm::dvec3& color = colors.list.emplace_back();
      if (!item.isText()) {
        read(item, color, rule);
      } else if (const std::optional<glm::dvec3> parsed = parseHexColor(item.text())) {
        color = *parsed;
      } else {
        failAt(item.where(), "'{}' is not a colour: write \"#ff8800\" or [r, g, b]", item.text());
      }
    }
    if (colors.list.empty()) failAt(value.where(), "'{}' needs a colour", value.key());
  }

  void read(const TomlValue& value, MeshUse& use, const Rule&) {
    if (value.isTable()) readTable(value, use);
    const std::optional<TomlValue> name = value.isTable() ? value.find("name") : value;
    if (!name) failAt(value.where(), "a mesh needs a 'name'");
    use.origin = {name->where()};
    const FileKind isModelFile = [](std::string_view file) { return mesh::isGltfPath(file); };
    const std::optional<mesh::ModelName> model = mesh::parseModelName(name->text());
    use.name = model ? findFile(*name, isModelFile, model->file) + model->fragment : name->text();
  }

  template <class T>
  void read(const TomlValue& value, std::optional<T>& target, const Rule& rule) {
    read(value, target.emplace(), rule);
  }

  template <schema::Table T>
  void read(const TomlValue& value, std::vector<T>& targets, const Rule& rule) {
    if (value.isTable()) {
      failAt(value.where(),
             "'{}' must be a list of tables: head each with double brackets, [[...]]", value.key());
    }
    const std::vector<TomlValue> items = value.items();
    schema::ValueCheck{value.where(), value.key(), rule}.checkLength(items.size());
    targets.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) read(items[i], targets[i], {});
  }

  template <schema::Table T>
  void read(const TomlValue& value, T& target, const Rule&) {
    readTable(value, target);
  }

  std::string findFile(const TomlValue& name, FileKind isOfKind) const {
    return findFile(name, isOfKind, name.text());
  }

  std::string findFile(const TomlValue& name, FileKind isOfKind, std::string written) const {
    std::ranges::replace(written, '\\', '/');
    const fs::path path = folder_ / written;
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
      failAt(name.where(), "cannot find the file '{}'{}", path.string(),
             didYouMean(path.filename().string(),
                        filesIn(fs::absolute(path).parent_path(), isOfKind)));
    }
    // The file's own name is kept, since it may be a link to one with another ending.
    return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
  }

  fs::path folder_;
  /// By the line of the table, and the key.
  std::map<std::pair<int, std::string_view>, int> keyLines_;
};

/// Comes first, since a newer format's keys would otherwise be reported as mistakes.
void checkFormat(const TomlValue& root) {
  const std::optional<TomlValue> format = root.find("format");
  if (!format) return;
  if (format->integer() < 1) format->reject("at least 1");
  if (format->integer() > kSceneFormat) {
    failAt(format->where(), "this scene is in format {}, but this Farfield reads up to format {}",
           format->integer(), kSceneFormat);
  }
}

/// Reads every one of `[cameras]`, so that a misspelt key shows whichever is chosen.
void chooseCamera(const TomlValue& root, const std::string& wanted, SceneReader& reader,
                  Scene& scene) {
  const std::optional<TomlValue> cameras = root.find("cameras");
  std::vector<std::string> names;
  for (const TomlValue& table : cameras ? cameras->entries() : std::vector<TomlValue>{}) {
    Camera camera;
    reader.readTable(table, camera);
    names.emplace_back(table.key());
    if (!wanted.empty() && names.back() == wanted) scene.camera = std::move(camera);
  }
  if (wanted.empty() || std::ranges::count(names, wanted) > 0) return;
  failAt({root.where().file}, "there is no [cameras.{}]{}", wanted, didYouMean(wanted, names));
}

}  // namespace

bool isShaderFile(std::string_view name) { return lowerCase(name).ends_with(".glsl"); }

Scene readScene(const TomlValue& root, const std::string& camera) {
  checkFormat(root);
  SceneReader reader(fs::path(root.where().file).parent_path());
  Scene scene;
  reader.readTable(root, scene, {"format", "cameras", "probe"});
  chooseCamera(root, camera, reader, scene);
  validate(scene, {}, std::bind_front(&SceneReader::locate, &reader));
  return scene;
}

Scene parseScene(std::string_view text, const fs::path& file) {
  return readScene(TomlValue::parse(text, file.string()));
}

Scene loadScene(const fs::path& path, const std::string& camera) {
  return readScene(TomlValue::load(path), camera);
}

}  // namespace farfield
