#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "field/dive.hpp"
#include "scene/scene.hpp"

/// Every key of a scene file, said once. Loading, saving, validation and suggestions all follow
/// it, so a new member of the scene needs one line here and one in docs/scenes.md.
namespace farfield::schema {

/// Places and times are added and subtracted along chains of frames, and must stay finite.
inline constexpr double kLargestNumber = 1e300;

/// What a key's numbers, or the length of its list, may be.
struct Rule {
  double low = -kLargestNumber;
  double high = kLargestNumber;
  bool excludesLow = false;
  /// One number may stand for all three.
  bool spreads = false;
  /// Not all three may be zero.
  bool nonZero = false;
  /// A shader given by its name alone, because its `params` is a key beside it.
  bool nameOnly = false;

  constexpr bool allows(double value) const {
    return (excludesLow ? value > low : value >= low) && value <= high;
  }
};

/// What reaches a shader must fit a float, with room to spare.
inline constexpr double kHuge = 1e30;

inline constexpr Rule kFloat{.low = -kHuge, .high = kHuge};
inline constexpr Rule kAmount{.low = 0, .high = kHuge};
inline constexpr Rule kShare{.low = 0, .high = 1};
inline constexpr Rule kLength{.low = 0, .high = kHuge, .excludesLow = true};
inline constexpr Rule kSize{.low = 0, .high = kHuge, .excludesLow = true, .spreads = true};
inline constexpr Rule kColor{.low = 0, .high = kHuge, .spreads = true};
inline constexpr Rule kDirection{.low = -kHuge, .high = kHuge, .nonZero = true};

/// `member` is a pointer to a member, or a function that returns a reference to one.
template <class Member>
struct Entry {
  std::string_view key;
  Member member;
  Rule rule;
};

template <class Member>
constexpr Entry<Member> key(std::string_view name, Member member, Rule rule = {}) {
  return {name, member, rule};
}

/// The entries of the table that holds a T.
template <class T>
inline constexpr std::tuple<> kTable;

template <>
inline constexpr std::tuple kTable<ShaderUse>{
    key("name", &ShaderUse::name),
    key("params", &ShaderUse::params, kFloat),
};

template <>
inline constexpr std::tuple kTable<MeshUse>{
    key("name", &MeshUse::name),
    key("detail", &MeshUse::detail, {.low = 0, .high = 2048}),
    key("scene", &MeshUse::scene),
    key("animation", &MeshUse::animation),
    key("loop", &MeshUse::loop),
    key("time", &MeshUse::time),
    key("double_sided", &MeshUse::doubleSided),
    key("shadows", &MeshUse::shadows),
    key("shadow_detail", &MeshUse::shadowDetail, {.low = 8, .high = 200}),
    key("lights", &MeshUse::lights, kAmount),
    key("rate", &MeshUse::rate, {.low = 1, .high = 10'000}),
};

template <>
inline constexpr std::tuple kTable<Frame>{
    key("name", &Frame::name),
    key("parent", &Frame::parent),
    key("offset", &Frame::offset),
    key("rotation", &Frame::rotation),
    key("scale", &Frame::scale, kLength),
};

inline constexpr Rule kPostChain{.high = 256};
inline constexpr auto kEffectParams = [](auto& post) -> auto& { return post.effect.params; };

template <>
inline constexpr std::tuple kTable<PostEffect>{
    key("effect", &PostEffect::effect, {.nameOnly = true}),
    key("params", kEffectParams, kFloat),
    key("colors", &PostEffect::colors, kColor),
    key("enabled", &PostEffect::enabled),
    key("mix", &PostEffect::mix, kShare),
    key("downscale", &PostEffect::downscale),
};

template <>
inline constexpr std::tuple kTable<Waypoint>{
    key("time", &Waypoint::time),         key("frame", &Waypoint::frame),
    key("position", &Waypoint::position), key("look_at", &Waypoint::lookAt),
    key("up", &Waypoint::up, kDirection), key("interpolation", &Waypoint::interpolation),
};

template <>
inline constexpr std::tuple kTable<Dive>{
    key("path", &Dive::path),
    key("level", &Dive::level, {.low = 0, .high = kDeepestDive}),
};

template <>
inline constexpr std::tuple kTable<Camera>{
    key("frame", &Camera::frame),
    key("parent", &Camera::parent),
    key("position", &Camera::position),
    key("look_at", &Camera::lookAt),
    key("up", &Camera::up, kDirection),
    key("upright", &Camera::upright),
    key("waypoint", &Camera::waypoints, {.high = 100'000}),
    key("dive", &Camera::dive),
    key("roll", &Camera::roll),
    key("projection", &Camera::projection),
    key("fov", &Camera::fov, {.low = 0, .high = 179, .excludesLow = true}),
    key("height", &Camera::height, kLength),
    key("near", &Camera::near, kLength),
    key("node", &Camera::node),
    key("name", &Camera::name),
    key("cuts", &Camera::cuts),
    key("post", &Camera::post, kPostChain),
};

template <>
inline constexpr std::tuple kTable<Sun>{
    key("direction", &Sun::direction, kDirection),
    key("color", &Sun::color, kColor),
    key("intensity", &Sun::intensity, kAmount),
    key("shadow_softness", &Sun::shadowSoftness, {.low = 0, .high = 90}),
    key("shadow_strength", &Sun::shadowStrength, kShare),
    key("shadow_tint", &Sun::shadowTint, {.low = 0, .high = 1, .spreads = true}),
};

template <>
inline constexpr std::tuple kTable<Light>{
    key("type", &Light::type),
    key("frame", &Light::frame),
    key("parent", &Light::parent),
    key("position", &Light::position),
    key("direction", &Light::direction, kDirection),
    key("color", &Light::color, kColor),
    key("intensity", &Light::intensity, kAmount),
    key("range", &Light::range, kLength),
    key("radius", &Light::radius, kAmount),
    key("angle", &Light::angle, {.low = 0, .high = 180, .excludesLow = true}),
    key("edge", &Light::edge, kShare),
    key("width", &Light::width, kLength),
    key("height", &Light::height, kLength),
    key("shadows", &Light::shadows),
};

template <>
inline constexpr std::tuple kTable<Fog>{
    key("density", &Fog::density, kAmount),      key("color", &Fog::color, kColor),
    key("ambient", &Fog::ambient, kAmount),      key("sun", &Fog::sun, kAmount),
    key("lamps", &Fog::lamps, kAmount),          key("noise", &Fog::noise, kShare),
    key("noise_size", &Fog::noiseSize, kLength), key("drift", &Fog::drift, kFloat),
    key("range", &Fog::range, kLength),          key("floor", &Fog::floor),
    key("height", &Fog::height, kAmount),
};

template <>
inline constexpr std::tuple kTable<Stroke>{
    key("brush", &Stroke::brush),
    key("position", &Stroke::position, kFloat),
    key("radius", &Stroke::radius, kLength),
    key("blend", &Stroke::blend, kAmount),
    key("color", &Stroke::color, kColor),
};

template <>
inline constexpr std::tuple kTable<Terrain>{
    key("resolution", &Terrain::resolution,
        {.low = 2, .high = kMaxTerrainResolution, .spreads = true}),
    key("half_extent", &Terrain::halfExtent, kSize),
    key("color", &Terrain::color, kColor),
    key("strokes", &Terrain::strokes, {.high = 100'000}),
};

template <>
inline constexpr std::tuple kTable<Body>{
    key("shape", &Body::shape),
    key("radius", &Body::radius, kLength),
    key("height", &Body::height, kLength),
    key("velocity", &Body::velocity, kFloat),
    key("mass", &Body::mass, kLength),
    key("bounce", &Body::bounce, kShare),
    key("friction", &Body::friction, kAmount),
};

template <>
inline constexpr std::tuple kTable<Attractor>{
    key("strength", &Attractor::strength, kFloat),
    key("radius", &Attractor::radius, kLength),
};

template <>
inline constexpr std::tuple kTable<SimulationSettings>{
    key("rate", &SimulationSettings::rate, {.low = 1, .high = 10'000}),
    key("gravity", &SimulationSettings::gravity, kFloat),
    key("anchor", &SimulationSettings::anchor),
    key("rebase_distance", &SimulationSettings::rebaseDistance, kAmount),
};

inline constexpr auto kFieldParams = [](auto& node) -> auto& { return node.field.params; };

template <>
inline constexpr std::tuple kTable<Node>{
    key("name", &Node::name),
    key("parent", &Node::parent),
    key("frame", &Node::frame),
    key("position", &Node::position),
    key("rotation", &Node::rotation),
    key("scale", &Node::scale, kSize),
    key("field", &Node::field, {.nameOnly = true}),
    key("params", kFieldParams, kFloat),
    key("terrain", &Node::terrain),
    key("mesh", &Node::mesh),
    key("bounds", &Node::bounds, kSize),
    key("warps", &Node::warps, {.high = 16}),
    key("op", &Node::op),
    key("blend", &Node::blend, kAmount),
    key("color", &Node::color, kColor),
    key("emission", &Node::emission, kColor),
    key("rim", &Node::rim, kColor),
    key("glow", &Node::glow, kColor),
    key("glow_radius", &Node::glowRadius, kLength),
    key("roughness", &Node::roughness, kShare),
    key("material", &Node::material),
    key("body", &Node::body),
    key("attractor", &Node::attractor),
};

template <>
inline constexpr std::tuple kTable<RenderSettings>{
    key("size", &RenderSettings::size, {.low = 1, .high = kMaxPictureSide}),
    key("supersample", &RenderSettings::supersample, {.low = 1, .high = 8}),
    key("downscale", &RenderSettings::downscale),
    key("steps", &RenderSettings::steps, {.low = 1, .high = 4096}),
    key("blend_layers", &RenderSettings::blendLayers, {.low = 1, .high = 256}),
    key("step_factor", &RenderSettings::stepFactor, {.low = 0, .high = 2, .excludesLow = true}),
    key("exposure", &RenderSettings::exposure, kAmount),
    key("tone_map", &RenderSettings::toneMap),
    key("ambient", &RenderSettings::ambient, kAmount),
    key("occlusion", &RenderSettings::occlusion, kAmount),
    key("occlusion_radius", &RenderSettings::occlusionRadius, kLength),
    key("time_period", &RenderSettings::timePeriod, kAmount),
    key("view", &RenderSettings::view),
    key("fps", &RenderSettings::fps, kLength),
    key("memory", &RenderSettings::memory, kAmount),
    key("time", &RenderSettings::time),
    key("vsync", &RenderSettings::vsync),
};

template <>
inline constexpr std::tuple kTable<Scene>{
    key("frame", &Scene::frames, {.high = 100'000}),
    key("camera", &Scene::camera),
    key("sun", &Scene::sun),
    key("sky", &Scene::sky),
    key("fog", &Scene::fog),
    key("light", &Scene::lights, {.high = 1024}),
    key("node", &Scene::nodes, {.high = 100'000}),
    key("simulation", &Scene::simulation),
    key("render", &Scene::render),
    key("post", &Scene::post, kPostChain),
};

/// The names of an enum's values, in the enum's order.
using Names = std::vector<std::string>;
inline Names namesOf(Interpolation) { return {"step", "linear", "smooth"}; }
inline Names namesOf(Extension) { return {"hold", "loop", "ping_pong", "continue"}; }
inline Names namesOf(Projection) { return {"perspective", "orthographic"}; }
inline Names namesOf(LightType) { return {"point", "spot", "rectangle"}; }
inline Names namesOf(BodyShape) { return {"sphere", "capsule"}; }
inline Names namesOf(Brush) { return {"raise", "dig", "paint"}; }
inline Names namesOf(Combine) { return {"union", "subtract", "intersect", "morph"}; }
inline Names namesOf(ToneMap) { return {"soft", "aces", "reinhard", "none"}; }
inline Names namesOf(Vsync) { return {"on", "adaptive", "off"}; }
inline Names namesOf(View) { return {"color", "depth", "normals", "steps"}; }

template <class T>
concept Table = std::tuple_size_v<decltype(kTable<T>)> > 0;

template <class T>
concept Enum = std::is_enum_v<T>;

template <class T>
concept HasOrigin = requires(T table) { table.origin; };

template <Table T, class Visit>
void forEachEntry(Visit visit) {
  std::apply([&](const auto&... entry) { (visit(entry), ...); }, kTable<T>);
}

}  // namespace farfield::schema
