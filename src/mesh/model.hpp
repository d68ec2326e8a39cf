#pragma once

#include <glm/gtc/quaternion.hpp>
#include <memory>

#include "image/image.hpp"
#include "mesh/material.hpp"
#include "mesh/primitive.hpp"

namespace farfield::mesh {

/// Looks down its node's -Z, with +Y up.
struct Camera {
  std::string name;
  bool orthographic = false;
  double fov = 55;    ///< Vertical, in degrees.
  double height = 2;  ///< Of an orthographic picture.
  double near = 0.05;
};

enum class LightType { Directional, Point, Spot };

/// Shines down its node's -Z.
struct Light {
  LightType type = LightType::Point;
  glm::dvec3 color{1};
  /// Lux for a directional light, else candela.
  double intensity = 1;
  double range = kEndless;
  /// Degrees from a spot's axis to where it starts to fade, and to where it is dark.
  double innerAngle = 0;
  double outerAngle = 45;
};

/// Scales, then turns, then moves.
struct Placement {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};
  glm::dvec3 scale{1};

  Transform transform() const;
};

struct Node {
  std::string name;
  /// Always an earlier node.
  std::optional<std::size_t> parent;
  Placement placement;
  /// Stands in for `placement`.
  std::optional<Transform> matrix;

  SharedArray<std::size_t> primitives;
  /// One for each morph target of the primitives.
  SharedArray<float> weights;
  /// If there are any, the primitives are drawn at each of these `nodeFromPrimitive`.
  SharedArray<Transform> copies;
  std::optional<std::size_t> skin;
  std::optional<Camera> camera;
  std::optional<Light> light;
};

struct Skin {
  /// Nodes.
  std::vector<std::size_t> joints;
  std::vector<Transform> jointFromBind;
};

enum class Property { Translation, Rotation, Scale, Weights };
enum class Interpolation { Step, Linear, CubicSpline };

struct Channel {
  std::size_t node = 0;
  Property property = Property::Translation;
  Interpolation interpolation = Interpolation::Linear;
  /// Seconds, in order. Never empty.
  SharedArray<float> times;
  /// Key after key; rotations are x, y, z, w. A spline's key is in-tangent, value, out-tangent.
  SharedArray<float> values;
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
  /// The time of the last key.
  double duration = 0;
};

/// One scene of a glTF file, or a procedural shape. Metres, with +Y up. Every index is in range.
struct Model {
  std::vector<Primitive> primitives;
  std::vector<Material> materials;
  /// Only those that a material uses. A map decides whether its image is sRGB or plain numbers.
  std::vector<std::shared_ptr<const Image>> images;
  std::vector<Node> nodes;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
};

/// One node that draws `primitive`.
Model modelOf(Primitive primitive, Material material = {});

}  // namespace farfield::mesh
