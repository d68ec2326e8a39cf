#pragma once

#include <glm/mat4x3.hpp>

#include "mesh/model.hpp"

namespace farfield::mesh {

struct Playback {
  /// An animation's name, or its number from 0, or "none". Left empty, every animation plays that
  /// moves nothing an earlier one moves: all of a scene's objects, or a character's first action.
  std::string animation;
  /// Otherwise the last key holds.
  bool loop = true;

  bool operator==(const Playback&) const = default;
};

/// One drawing of a primitive.
struct Instance {
  std::size_t primitive = 0;
  std::size_t material = 0;
  std::size_t node = 0;
  /// May be singular, as for a scale of zero.
  Transform modelFromPrimitive;
  /// Whether the front of a triangle is now its clockwise side.
  bool mirrored = false;
  /// `primitiveFromBind` for each joint of the skin, if there is one.
  SharedArray<glm::mat4x3> joints;
  /// One for each morph target, or none if all are zero.
  SharedArray<float> weights;

  bool isDeformed() const { return !joints.empty() || !weights.empty(); }
};

struct PosedCamera {
  Camera camera;
  glm::dvec3 position{0};
  glm::dvec3 forward{0, 0, -1};
  glm::dvec3 up{0, 1, 0};
};

struct PosedLight {
  Light light;
  glm::dvec3 position{0};
  glm::dvec3 direction{0, 0, -1};
};

/// A model at one moment, in its own space. The lists have the same length and order at any time.
struct Pose {
  std::vector<Instance> instances;
  std::vector<PosedCamera> cameras;
  std::vector<PosedLight> lights;
};

/// An unknown animation is an error.
Pose poseModel(const Model& model, double seconds = 0, const Playback& playback = {});

/// Refuses nodes that are moved or scaled out of all proportion, as posing would.
void checkProportions(const Model& model);

/// The instance's primitive, morphed and then skinned, with new bounds and with neither targets
/// nor influences. It is still to be placed by `modelFromPrimitive`.
Primitive deform(const Model& model, const Instance& instance);

/// Holds every deformed instance, in the model's space.
Box boundsOf(const Model& model, std::span<const Instance> instances);

}  // namespace farfield::mesh
