#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/extent.hpp"
#include "core/vsync.hpp"
#include "field/combine.hpp"
#include "field/terrain.hpp"
#include "scene/curve.hpp"

/// The scene model. Metres, seconds and degrees; Y is up; colours are linear RGB. Each member is
/// the scene file's key of the same name.
namespace farfield {

namespace mesh {
struct Model;
}

/// Where something was written, for errors. It plays no part in comparisons.
struct Origin : SourceLocation {
  bool operator==(const Origin&) const { return true; }
};

/// The value of a shader's parameter: one to four numbers.
struct Argument {
  std::vector<Number> components;
  Origin origin;

  Argument(double value = 0) : components{Number(value)} {}
  Argument(Curve curve) : components{Number(std::move(curve))} {}
  Argument(std::initializer_list<Number> values) : components(values) {}
  bool operator==(const Argument&) const = default;
};

/// A built-in's name or the path of a .glsl file, and values for its parameters.
struct ShaderUse {
  std::string name;
  std::map<std::string, Argument> params;
  Origin origin;

  bool operator==(const ShaderUse&) const = default;
};

/// Triangles: a built-in shape's name or the path of a glTF file, and how to show them.
struct MeshUse {
  std::string name;
  /// A model in memory, which stands in for the one that is named. Only a name can be saved.
  std::shared_ptr<const mesh::Model> model;
  int detail = 0;     ///< A shape's segments, cells or steps; 0 for its default.
  std::string scene;  ///< Of the file, by name or number.
  std::string animation;
  bool loop = true;
  /// Of the animation. By default it is the scene's.
  std::optional<Number> time;
  bool doubleSided = false;
  bool shadows = true;
  int shadowDetail = 64;  ///< The side of a cube with as many voxels as its occlusion volume.
  /// The intensity for each candela or lux of the model's own lights.
  Number lights = 1.0 / 683;
  int rate = 120;  ///< Steps a second, if the material simulates.
  Origin origin;

  bool isEmpty() const { return name.empty() && !model; }
  bool operator==(const MeshUse&) const = default;
};

/// A coordinate system placed in its parent. Distances between things in one frame keep their
/// precision however far away that frame is.
struct Frame {
  std::string name;
  std::string parent;
  Vector offset;
  Vector rotation;
  Number scale = 1;
  Origin origin;

  bool operator==(const Frame&) const = default;
};

/// A table of colours: a built-in's name, the path of a .png or .hex file, or else a list.
struct Colors {
  std::string name;
  std::vector<glm::dvec3> list;
  Origin origin;

  bool operator==(const Colors&) const = default;
};

struct PostEffect {
  ShaderUse effect;
  Colors colors;
  bool enabled = true;
  Number mix = 1;     ///< The effect's share of the result. At 0 it does not run.
  int downscale = 1;  ///< 2 or 4 runs it at half or quarter resolution.
  Origin origin;

  bool operator==(const PostEffect&) const = default;
};

/// A place that the camera passes. Between two, it zooms as well as moves.
struct Waypoint {
  double time = 0;
  std::string frame;
  glm::dvec3 position{0, 1, 4};
  glm::dvec3 lookAt{0};
  glm::dvec3 up{0, 1, 0};
  /// On the way to the next.
  Interpolation interpolation = Interpolation::Smooth;
  Origin origin;

  bool operator==(const Waypoint&) const = default;
};

/// An endless zoom into the camera's parent, a Menger sponge. The camera's position is measured
/// from the point that the path leads to, in units that shrink by 3 at each level.
struct Dive {
  std::string path = "022";  ///< X, Y and Z digits for each level. They repeat.
  Number level;
  Origin origin;

  bool operator==(const Dive&) const = default;
};

enum class Projection { Perspective, Orthographic };

struct Camera {
  std::string frame;
  std::string parent;  ///< A node that carries it.
  Vector position{0, 1, 4};
  Vector lookAt;
  Vector up{0, 1, 0};
  bool upright = false;             ///< Up is against gravity, where there is any.
  std::vector<Waypoint> waypoints;  ///< They replace `position`, `lookAt` and `up`.
  std::optional<Dive> dive;
  Number roll;
  Projection projection = Projection::Perspective;
  Number fov = 55;    ///< Vertical.
  Number height = 4;  ///< Of an orthographic picture, in metres.
  Number near = 0.05;
  /// A node whose model has a camera, which then takes the place of all but `roll` above.
  std::string node;
  std::string name;              ///< Which of that model's cameras, by name or number.
  std::vector<double> cuts;      ///< The times at which post effects forget their history.
  std::vector<PostEffect> post;  ///< They follow the scene's.
  Origin origin;

  bool operator==(const Camera&) const = default;
};

struct Sun {
  Vector direction{0.4, 0.9, 0.45};  ///< Towards the sun.
  Vector color{1, 0.86, 0.68};
  Number intensity = 1.7;
  Number shadowSoftness = 3;  ///< The penumbra's angle.
  Number shadowStrength = 1;
  Vector shadowTint{0, 0, 0};  ///< The share of the light that a shadow lets through.
  Origin origin;

  bool operator==(const Sun&) const = default;
};

enum class LightType { Point, Spot, Rectangle };

struct Light {
  LightType type = LightType::Point;
  std::string frame;
  std::string parent;  ///< A node that carries it.
  Vector position{0, 2, 0};
  Vector direction{0, -1, 0};  ///< Of a spot or a rectangle.
  Vector color = 1;
  Number intensity = 4;  ///< The light at 1 m.
  Number range = 30;
  Number radius = 0.1;  ///< Of a point or a spot.
  Number angle = 60;    ///< A spot's whole cone.
  Number edge = 0.3;    ///< The share of that cone which fades.
  Number width = 1;     ///< Of a rectangle.
  Number height = 1;
  bool shadows = true;
  Origin origin;

  bool operator==(const Light&) const = default;
};

struct Fog {
  Number density;     ///< A metre.
  Number range = 60;  ///< How far from the camera it reaches, so that the sky shows through.
  Number floor;       ///< The Y, in the camera's frame, above which it thins.
  Number height;      ///< In which it thins by a factor of e; with 0 it does not.
  Vector color{0.8, 0.8, 0.9};
  Number ambient = 1;  ///< How much of the sky's light it scatters.
  Number sun = 0.5;    ///< And of the sun's.
  Number lamps = 1;    ///< And of the lamps'.
  Number noise;        ///< From 0, even, to 1, in separate wisps.
  Number noiseSize = 3;
  Vector drift;  ///< Of the noise, a second.
  Origin origin;

  bool operator==(const Fog&) const = default;
};

enum class BodyShape { Sphere, Capsule };

/// Makes a node fall and collide. What is unset follows the node's field, and sizes its scale.
struct Body {
  std::optional<BodyShape> shape;
  std::optional<double> radius;
  std::optional<double> height;  ///< Of a capsule, from tip to tip.
  glm::dvec3 velocity{0};        ///< At time 0.
  double mass = 1;
  double bounce = 0.3;
  double friction = 0.5;

  bool operator==(const Body&) const = default;
};

/// Point gravity about a node's origin.
struct Attractor {
  Number strength = 9.81;  ///< The acceleration at the radius.
  Number radius = 0.5;     ///< In the node's own units.

  bool operator==(const Attractor&) const = default;
};

struct SimulationSettings {
  double rate = 60;  ///< Steps a second.
  /// In the world's axes. By default the Earth's or, in a scene with an attractor, none.
  std::optional<Vector> gravity;
  /// The node that the origin follows; by default the camera.
  std::string anchor;
  double rebaseDistance = 4096;  ///< With 0 the origin never moves.
  Origin origin;

  bool operator==(const SimulationSettings&) const = default;
};

/// Something placed in the scene. With no field, terrain or mesh it only groups its children.
struct Node {
  std::string name;
  std::string parent;
  std::string frame;
  Vector position;
  Vector rotation;  ///< About X, then Y, then Z.
  Vector scale = 1;

  ShaderUse field;
  std::optional<Terrain> terrain;
  MeshUse mesh;
  /// Half the size of a box that the node and its children are cut to.
  std::optional<Vector> bounds;
  /// They bend the node and its children; the first bends the shape first.
  std::vector<ShaderUse> warps;
  /// How it joins its earlier siblings.
  Combine op = Combine::Union;
  /// The radius of a smooth join or, for a morph, the share of this node.
  Number blend;

  Vector color = 0.8;
  Vector emission;
  Vector rim;
  Vector glow;
  Number glowRadius = 0.25;
  Number roughness = 0.5;
  ShaderUse material;

  std::optional<Body> body;
  std::optional<Attractor> attractor;
  Origin origin;

  bool operator==(const Node&) const = default;
};

enum class View { Color, Depth, Normals, Steps };

enum class ToneMap { Soft, Aces, Reinhard, None };

struct RenderSettings {
  /// Each command has its own default.
  std::optional<Extent> size;
  int supersample = 1;  ///< Samples along each side of a pixel.
  int downscale = 1;    ///< 2 or 4 marches at half or quarter resolution.
  int steps = 256;
  Number stepFactor = 0.9;
  int blendLayers = 16;  ///< The most blended surfaces that show one behind another.
  Number exposure = 1;
  ToneMap toneMap = ToneMap::Soft;
  Number ambient = 1;
  Number occlusion = 1;
  Number occlusionRadius = 0.1;  ///< As a share of the distance from the camera.
  /// Shaders see `time` modulo this, so that it keeps its precision; 0 never wraps.
  double timePeriod = 7100;
  View view = View::Color;
  double fps = 30;
  /// History reaches back at least this many seconds, and at most twice as far; 0 is no limit.
  double memory = 0;
  /// The moment that commands show, unless told another.
  double time = 0;
  Vsync vsync = Vsync::On;  ///< In the viewer.
  Origin origin;

  bool operator==(const RenderSettings&) const = default;
};

struct Scene {
  std::vector<Frame> frames;
  Camera camera;
  Sun sun;
  ShaderUse sky{"dusk"};
  Fog fog;
  std::vector<Light> lights;
  std::vector<Node> nodes;
  SimulationSettings simulation;
  RenderSettings render;
  std::vector<PostEffect> post;

  bool operator==(const Scene&) const = default;
};

}  // namespace farfield
