#include "mesh/gltf/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "mesh/gltf/json_text.hpp"
#include "space/box.hpp"

namespace farfield::mesh::gltf {
namespace {

using nlohmann::json;

constexpr double kMaxInt = std::numeric_limits<int>::max();
constexpr double kMaxOffset = 0x1p48;

enum class Kind { Flag, Text, Number, Whole, Index, Object, Dictionary, List };

struct Rule {
  Kind kind;
  /// Of a number, or of a list's length.
  double low = 0;
  double high = kEndless;
  /// If there are any, the value is one of them.
  std::vector<json> choices;
  /// The JSON pointer of the list that an index selects from.
  std::string list;
  /// An object's members, or the one rule for a list's or a dictionary's values.
  std::vector<Rule> inner;
  std::string_view key;
  bool required = false;
};

Rule flag() { return {Kind::Flag}; }
Rule text(std::vector<json> choices = {}) {
  return {.kind = Kind::Text, .choices = std::move(choices)};
}
Rule number(double low = -kEndless, double high = kEndless) { return {Kind::Number, low, high}; }
Rule whole(double low, double high = kMaxInt) { return {Kind::Whole, low, high}; }
Rule code(std::vector<json> choices) { return {Kind::Whole, 0, kMaxInt, std::move(choices)}; }
Rule index(const std::string& list) { return {Kind::Index, 0, kMaxInt, {}, "/" + list}; }
Rule object(std::vector<Rule> members) {
  return {.kind = Kind::Object, .inner = std::move(members)};
}
Rule dictionary(const Rule& value) { return {.kind = Kind::Dictionary, .inner = {value}}; }
Rule list(const Rule& item, double least = 0, double most = kEndless) {
  return {.kind = Kind::List, .low = least, .high = most, .inner = {item}};
}
Rule numbers(double count) { return list(number(), count, count); }
Rule color(double channels) { return list(number(0), channels, channels); }

Rule may(std::string_view key, Rule rule) {
  rule.key = key;
  return rule;
}
Rule must(std::string_view key, Rule rule) {
  rule.required = true;
  return may(key, std::move(rule));
}
Rule objects(std::string_view key, std::vector<Rule> members) {
  members.push_back(may("name", text()));
  return may(key, list(object(std::move(members))));
}
Rule extensions(std::vector<Rule> known) { return may("extensions", object(std::move(known))); }

Rule accessors() {
  const Rule view = must("bufferView", index("bufferViews"));
  const Rule offset = may("byteOffset", whole(0));
  return objects(
      "accessors",
      {may("bufferView", index("bufferViews")), may("byteOffset", whole(0, kMaxOffset)),
       must("componentType", code({5120, 5121, 5122, 5123, 5125, 5126})), may("normalized", flag()),
       must("count", whole(1)),
       must("type", text({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})),
       may("sparse",
           object({must("count", whole(1)), must("values", object({view, offset})),
                   must("indices", object({view, offset,
                                           must("componentType", code({5121, 5123, 5125}))}))}))});
}

Rule meshes() {
  const Rule attributes = dictionary(index("accessors"));
  const Rule draco =
      object({must("bufferView", index("bufferViews")), must("attributes", dictionary(whole(0)))});
  const Rule primitive = object({must("attributes", attributes), may("indices", index("accessors")),
                                 may("material", index("materials")), may("mode", whole(0, 6)),
                                 may("targets", list(attributes)),
                                 extensions({may("KHR_draco_mesh_compression", draco)})});
  return objects("meshes", {must("primitives", list(primitive)), may("weights", list(number()))});
}

Rule map(std::string_view key) {
  const Rule transform = object({may("offset", numbers(2)), may("rotation", number()),
                                 may("scale", numbers(2)), may("texCoord", whole(0))});
  return may(key, object({must("index", index("textures")), may("texCoord", whole(0)),
                          may("scale", number()), may("strength", number()),
                          extensions({may("KHR_texture_transform", transform)})}));
}

Rule materials() {
  const Rule metallicRoughness = object(
      {may("baseColorFactor", color(4)), map("baseColorTexture"), may("metallicFactor", number()),
       may("roughnessFactor", number()), map("metallicRoughnessTexture")});
  const Rule specularGlossiness = object(
      {may("diffuseFactor", color(4)), map("diffuseTexture"), may("glossinessFactor", number())});
  const Rule transmission =
      object({may("transmissionFactor", number()), map("transmissionTexture")});
  return objects("materials",
                 {may("pbrMetallicRoughness", metallicRoughness), map("normalTexture"),
                  map("occlusionTexture"), map("emissiveTexture"), may("emissiveFactor", color(3)),
                  may("alphaMode", text({"OPAQUE", "MASK", "BLEND"})),
                  may("alphaCutoff", number(0)), may("doubleSided", flag()),
                  extensions({may("KHR_materials_unlit", object({})),
                              may("KHR_materials_emissive_strength",
                                  object({may("emissiveStrength", number(0))})),
                              may("KHR_materials_transmission", transmission),
                              may("KHR_materials_pbrSpecularGlossiness", specularGlossiness)})});
}

Rule samplers() {
  const Rule wrap = code({33071, 33648, 10497});
  return objects("samplers", {may("magFilter", code({9728, 9729})),
                              may("minFilter", code({9728, 9729, 9984, 9985, 9986, 9987})),
                              may("wrapS", wrap), may("wrapT", wrap)});
}

Rule nodes() {
  const Rule light = object({must("light", index("extensions/KHR_lights_punctual/lights"))});
  const Rule copies = object({must("attributes", dictionary(index("accessors")))});
  return objects(
      "nodes",
      {may("children", list(index("nodes"))), may("mesh", index("meshes")),
       may("skin", index("skins")), may("camera", index("cameras")), may("matrix", numbers(16)),
       may("translation", numbers(3)), may("rotation", numbers(4)), may("scale", numbers(3)),
       may("weights", list(number())),
       extensions({may("KHR_lights_punctual", light), may("EXT_mesh_gpu_instancing", copies)})});
}

Rule cameras() {
  const Rule near = must("znear", number(0));
  return objects("cameras",
                 {must("type", text({"perspective", "orthographic"})),
                  may("perspective", object({must("yfov", number(1e-9, 3.14159)), near})),
                  may("orthographic", object({must("xmag", number()), must("ymag", number()), near,
                                              must("zfar", number(0))}))});
}

Rule lights() {
  const Rule angle = number(0, 1.571);
  const Rule spot = object({may("innerConeAngle", angle), may("outerConeAngle", angle)});
  return objects("lights",
                 {must("type", text({"directional", "point", "spot"})), may("color", color(3)),
                  may("intensity", number(0)), may("range", number(0)), may("spot", spot)});
}

Rule animations() {
  const Rule target = object({may("node", index("nodes")), must("path", text())});
  const Rule sampler =
      object({must("input", index("accessors")), must("output", index("accessors")),
              may("interpolation", text({"STEP", "LINEAR", "CUBICSPLINE"}))});
  return objects(
      "animations",
      {must("channels", list(object({must("sampler", whole(0)), must("target", target)}))),
       must("samplers", list(sampler))});
}

/// What says whether the rest can be read at all.
std::vector<Rule> header() {
  return {must("asset", object({must("version", text()), may("minVersion", text())})),
          may("extensionsRequired", list(text()))};
}

/// A list comes before the rules that index it, so that the list takes the blame for its faults.
std::vector<Rule> body() {
  const Rule length = must("byteLength", whole(0, kMaxOffset));
  return {objects("buffers", {may("uri", text()), length}),
          objects("bufferViews",
                  {must("buffer", index("buffers")), length,
                   may("byteOffset", whole(0, kMaxOffset)), may("byteStride", whole(0, 252))}),
          accessors(),
          objects("images", {may("uri", text()), may("bufferView", index("bufferViews"))}),
          samplers(),
          objects("textures", {may("source", index("images")), may("sampler", index("samplers"))}),
          materials(),
          meshes(),
          cameras(),
          extensions({may("KHR_lights_punctual", object({lights()}))}),
          nodes(),
          objects("skins", {must("joints", list(index("nodes"), 1)),
                            may("inverseBindMatrices", index("accessors"))}),
          animations(),
          objects("scenes", {may("nodes", list(index("nodes")))}),
          may("scene", index("scenes"))};
}

const std::vector<Rule>& allRules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> all = body();
    std::ranges::move(header(), std::back_inserter(all));
    return all;
  }();
  return rules;
}

class Checker {
 public:
  explicit Checker(const json& root) : root_(root) {}

  void checkMembers(json& value, const std::vector<Rule>& members) {
    for (const Rule& member : members) {
      const auto found = value.find(member.key);
      if (found != value.end() && !found->is_null()) {
        checkAt(fmt::format("{}{}", path_.empty() ? "" : ".", member.key), *found, member);
      } else if (member.required) {
        refuse(fmt::format("has no '{}'", member.key));
      }
    }
  }

  void checkAt(const std::string& step, json& value, const Rule& rule) {
    path_ += step;
    check(value, rule);
    if (!rule.choices.empty() && std::ranges::count(rule.choices, value) == 0) {
      expect(false, "one of " + json(rule.choices).dump(), value);
    }
    path_.resize(path_.size() - step.size());
  }

  static void keepOnly(json& value, const std::vector<Rule>& members) {
    std::erase_if(value.get_ref<json::object_t&>(), [&](const auto& member) {
      return member.second.is_null() ||
             std::ranges::find(members, member.first, &Rule::key) == members.end();
    });
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    fail("{}: {}", path_.empty() ? "the JSON" : path_, cause);
  }

  void expect(bool met, std::string_view wanted, const json& value) const {
    if (met) return;
    refuse(fmt::format("must be {}, not {:.60}", wanted,
                       value.is_array()    ? fmt::format("a list of {}", value.size())
                       : value.is_object() ? "an object"
                                           : value.dump()));
  }

  void check(json& value, const Rule& rule) {
    switch (rule.kind) {
      case Kind::Flag:
        return expect(value.is_boolean(), "true or false", value);
      case Kind::Text:
        return expect(value.is_string(), "text", value);
      case Kind::Number:
      case Kind::Whole:
      case Kind::Index:
        return checkNumber(value, rule);
      case Kind::List:
        return checkList(value, rule);
      case Kind::Object:
        expect(value.is_object(), "an object", value);
        checkMembers(value, rule.inner);
        return keepOnly(value, rule.inner);
      case Kind::Dictionary:
        expect(value.is_object(), "an object", value);
        for (auto& [key, item] : value.get_ref<json::object_t&>()) {
          checkAt("." + key, item, rule.inner[0]);
        }
    }
  }

  void checkList(json& value, const Rule& rule) {
    expect(value.is_array(), "a list", value);
    const auto length = static_cast<double>(value.size());
    if (length < rule.low || length > rule.high) {
      const char* const more = rule.high > rule.low ? " or more" : "";
      expect(false, fmt::format("a list of {}{}", rule.low, more), value);
    }
    if (std::ranges::count(kLongLists, path_) > 0) return;
    for (std::size_t i = 0; i < value.size(); ++i) {
      checkAt(fmt::format("[{}]", i), value[i], rule.inner[0]);
    }
  }

  void checkNumber(json& value, const Rule& rule) {
    expect(value.is_number(), "a number", value);
    const double number = value;
    if (number < rule.low) expect(false, fmt::format("at least {}", rule.low), value);
    if (number > rule.high) expect(false, fmt::format("at most {}", rule.high), value);
    if (rule.kind == Kind::Number) {
      value = number;
      return;
    }
    expect(number == std::floor(number), "a whole number", value);
    value = static_cast<std::size_t>(number);
    if (rule.kind != Kind::Index) return;
    const json::json_pointer list(rule.list);
    const std::size_t count = root_.contains(list) ? root_[list].size() : 0;
    if (value >= count) refuse(fmt::format("no {}[{}]: there are {}", list.back(), number, count));
  }

  const json& root_;
  std::string path_;
};

void checkHeader(const json& root) {
  const std::string version = root["asset"]["version"];
  if (!version.starts_with("2.")) fail("asset.version: this is glTF {}; only 2 is read", version);
  const std::string least = root["asset"].value("minVersion", "2.0");
  if (least != "2.0") fail("asset.minVersion: needs glTF {}; only 2.0 is read", least);

  static constexpr std::string_view kSupported[] = {"EXT_mesh_gpu_instancing",
                                                    "KHR_draco_mesh_compression",
                                                    "KHR_lights_punctual",
                                                    "KHR_materials_emissive_strength",
                                                    "KHR_materials_pbrSpecularGlossiness",
                                                    "KHR_materials_unlit",
                                                    "KHR_mesh_quantization",
                                                    "KHR_texture_transform"};
  for (const json& name : root.value("extensionsRequired", json())) {
    if (std::ranges::count(kSupported, name.get<std::string>()) > 0) continue;
    fail("extensionsRequired: {} is not supported; export the model without it", name.dump());
  }
}

}  // namespace

void applySchema(json& root) {
  if (!root.is_object()) fail("the JSON must be an object");
  Checker checker(root);
  checker.checkMembers(root, header());
  checkHeader(root);

  checker.checkMembers(root, allRules());
  Checker::keepOnly(root, allRules());
}

void applySchema(const json& root, std::string_view list, std::size_t index, json& element) {
  const Rule& rule = *std::ranges::find(allRules(), list, &Rule::key);
  Checker(root).checkAt(fmt::format("{}[{}]", list, index), element, rule.inner[0]);
}

}  // namespace farfield::mesh::gltf
