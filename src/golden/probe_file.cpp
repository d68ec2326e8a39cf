#include <fmt/format.h>

#include <set>

#include "golden/probe.hpp"
#include "golden/store.hpp"
#include "scene/scene_file.hpp"
#include "scene/toml_value.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostShots = 1000;

/// A list may be written as its only item.
std::vector<TomlValue> itemsAt(const TomlValue& table, std::string_view key) {
  const std::optional<TomlValue> value = table.find(key);
  if (!value) return {};
  return value->isList() ? value->items() : std::vector{*value};
}

TomlValue required(const TomlValue& table, std::string_view key) {
  const std::optional<TomlValue> value = table.find(key);
  if (!value) failAt(table.where(), "each '{}' needs a '{}'", table.key(), key);
  return *value;
}

std::vector<int> wholeNumbers(const TomlValue& list, std::size_t count, int least, int most,
                              std::string_view form) {
  std::vector<int> numbers;
  for (const TomlValue& item : list.items()) {
    numbers.push_back(item.integer());
    if (numbers.back() >= least && numbers.back() <= most) continue;
    failAt(item.where(), "'{}' must be {}, each from {} to {}", list.key(), form, least, most);
  }
  if (numbers.size() != count) list.reject(form);
  return numbers;
}

void readExpectations(const TomlValue& table, std::vector<Expectation>& expectations) {
  table.allowOnly({"pixel", "color", "sky", "depth"});
  const std::vector<int> at =
      wholeNumbers(required(table, "pixel"), 2, 0, kMaxPictureSide - 1, "[x, y]");
  const auto expect = [&, x = at[0], y = at[1]](std::string_view claim, const auto& holds) {
    const auto check = [x, y, holds, where = table.where()](const Picture& picture) {
      const Extent size = picture.color.size();
      if (x >= size.width || y >= size.height) {
        failAt(where, "pixel ({}, {}) is outside the {}x{} picture", x, y, size.width, size.height);
      }
      return holds(picture.color.at(x, y), picture.depth.at(x, y));
    };
    expectations.push_back({fmt::format("pixel ({}, {}) {}", x, y, claim), check});
  };
  if (table.entries().size() == 1) failAt(table.where(), "expect a 'color', 'sky' or 'depth'");

  if (const auto value = table.find("color")) {
    const std::vector<int> rgb = wholeNumbers(*value, 3, 0, 255, "[r, g, b]");
    expect(fmt::format("has the colour [{}]", fmt::join(rgb, ", ")), [rgb](Rgba8 color, float) {
      return rgb == std::vector<int>{color.r, color.g, color.b};
    });
  }
  if (const auto value = table.find("sky")) {
    const bool sky = value->boolean();
    expect(sky ? "is sky" : "is not sky",
           [sky](Rgba8, float depth) { return (depth == 0) == sky; });
  }
  if (const auto value = table.find("depth")) {
    const std::vector<TomlValue> range = value->items();
    if (range.size() != 2) value->reject("[least, greatest]");
    const double least = range[0].number();
    const double greatest = range[1].number();
    expect(fmt::format("has a depth from {} to {}", least, greatest),
           [=](Rgba8, float depth) { return depth >= least && depth <= greatest; });
  }
}

/// The keys that a probe and a shot share. The table may also have `otherKeys`.
template <class Target>
void readShared(const TomlValue& table, std::vector<std::string> otherKeys, Target& target) {
  otherKeys.insert(otherKeys.end(),
                   {"size", "time", "same_as", "different_from", "expect", "allow"});
  table.allowOnly(otherKeys);
  if (const auto size = table.find("size")) {
    const std::vector<int> sides = wholeNumbers(*size, 2, 1, kMaxPictureSide, "[width, height]");
    target.size = Extent{sides[0], sides[1]};
  }
  if (const auto time = table.find("time")) target.time = time->number();
  for (const TomlValue& name : itemsAt(table, "same_as"))
    target.sameAs.names.push_back(name.text());
  for (const TomlValue& name : itemsAt(table, "different_from")) {
    target.differentFrom.names.push_back(name.text());
  }
  for (const TomlValue& item : itemsAt(table, "expect")) readExpectations(item, target.expect);

  const std::vector<std::string> names = {"flat", "nan", "unrepeatable"};
  bool* const flags[] = {&target.allow.flat, &target.allow.nan, &target.allow.unrepeatable};
  for (const TomlValue& name : itemsAt(table, "allow")) *flags[name.choice(names)] = true;
}

void readShots(const TomlValue& table, const fs::path& ownFile, Probe& probe) {
  std::set<std::string> names;
  const auto add = [&](const std::string& name, const TomlValue& source) -> ProbeShot& {
    try {
      golden::checkName(name);
    } catch (const Error& error) {
      throw Error(source.where(), error.cause());
    }
    if (!names.insert(name).second) failAt(source.where(), "two shots are called '{}'", name);
    if (names.size() > kMostShots) failAt(source.where(), "the limit is {} shots", kMostShots);
    return probe.shots.emplace_back(ProbeShot{.name = name});
  };

  for (const TomlValue& time : itemsAt(table, "times")) {
    add(fmt::format("t{}", time.number()), time).time = time.number();
  }
  for (const TomlValue& item : itemsAt(table, "shot")) {
    ProbeShot shot;
    readShared(item, {"name", "scene", "camera"}, shot);
    const std::optional<TomlValue> scene = item.find("scene");
    const std::optional<TomlValue> camera = item.find("camera");
    const fs::path file = scene ? ownFile.parent_path() / scene->text() : ownFile;
    if (scene && !fs::exists(file))
      failAt(scene->where(), "there is no scene file {}", file.string());
    if (scene || camera) shot.scene = loadScene(file, camera ? camera->text() : "");
    const TomlValue name = required(item, "name");
    shot.name = name.text();
    add(name.text(), name) = std::move(shot);
  }
}

}  // namespace

Probe loadProbe(const std::string& sceneFile) {
  const fs::path file = fs::path(sceneFile).lexically_normal();
  const TomlValue root = TomlValue::load(file);
  Probe probe{.name = file.stem(), .scene = readScene(root)};
  probe.time = probe.scene.render.time;
  if (const auto table = root.find("probe")) {
    readShared(*table, {"times", "shot"}, probe);
    readShots(*table, file, probe);
  }
  return probe;
}

}  // namespace farfield
