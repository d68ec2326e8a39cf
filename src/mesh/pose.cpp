#include "mesh/pose.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "mesh/animation.hpp"

namespace farfield::mesh {
namespace {

template <class Vector>
Vector unitOr(const Vector& vector, const Vector& fallback) {
  const auto length = glm::length(vector);
  return length > 0 ? vector / length : fallback;
}

std::vector<Transform> placeNodes(const Model& model, std::span<const NodeState> states) {
  std::vector<Transform> modelFromNode(states.size());
  for (std::size_t index = 0; index < states.size(); ++index) {
    const Node& node = model.nodes[index];
    const Transform own = node.matrix ? *node.matrix : states[index].placement.transform();
    modelFromNode[index] = node.parent ? modelFromNode[*node.parent] * own : own;
    const Box reach = Box::around(glm::dvec3(0), glm::dvec3(1)).mapped(modelFromNode[index]);
    if (!(glm::length(reach.low) + glm::length(reach.high) < kEndless)) {
      fail("node '{}' is moved or scaled beyond {} m", node.name, kEndless);
    }
  }
  return modelFromNode;
}

/// The joints are relative to the first, so that f32 is enough wherever the skeleton stands.
Instance poseSkin(const Skin& skin, std::span<const Transform> modelFromNode) {
  const glm::dvec3 origin = modelFromNode[skin.joints[0]].translation;
  std::vector<glm::mat4x3> joints;
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    const auto [linear, move] = modelFromNode[skin.joints[joint]] * skin.jointFromBind[joint];
    joints.emplace_back(linear[0], linear[1], linear[2], move - origin);
  }
  const bool mirrored = glm::determinant(glm::mat3(joints[0])) < 0;
  return {.modelFromPrimitive = {.translation = origin},
          .mirrored = mirrored,
          .joints = std::move(joints)};
}

Instance rigid(const Transform& modelFromPrimitive) {
  return {.modelFromPrimitive = modelFromPrimitive,
          .mirrored = glm::determinant(modelFromPrimitive.linear) < 0};
}

template <class Vector>
std::vector<Vector> morphed(const SharedArray<Vector>& rest, std::span<const MorphTarget> targets,
                            SharedArray<glm::vec3> MorphTarget::* attribute,
                            std::span<const float> weights) {
  std::vector<Vector> moved(rest.begin(), rest.end());
  for (std::size_t target = 0; target < weights.size(); ++target) {
    if (weights[target] == 0) continue;
    const SharedArray<glm::vec3>& offsets = targets[target].*attribute;
    for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
      for (int axis = 0; axis < 3; ++axis) {
        moved[vertex][axis] += weights[target] * offsets[vertex][axis];
      }
    }
  }
  return moved;
}

/// A vertex with no weight follows the first joint.
glm::mat4x3 blendJoints(const Primitive& primitive, std::span<const glm::mat4x3> joints,
                        std::size_t vertex) {
  glm::mat4x3 sum(0);
  float total = 0;
  for (const Influences& influences : primitive.influences) {
    for (int slot = 0; slot < 4; ++slot) {
      const float weight = influences.weights[vertex][slot];
      if (weight == 0) continue;
      sum += joints[influences.joints[vertex][slot]] * weight;
      total += weight;
    }
  }
  return total > 0 ? sum / total : joints[0];
}

/// The inverse transpose, less a positive factor.
glm::vec3 turnNormal(const glm::mat3& linear, const glm::vec3& normal) {
  const glm::mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                            glm::cross(linear[0], linear[1]));
  return cofactors * (glm::dot(linear[0], cofactors[0]) < 0 ? -normal : normal);
}

}  // namespace

void checkProportions(const Model& model) { placeNodes(model, animate(model, 0, {})); }

Pose poseModel(const Model& model, double seconds, const Playback& playback) {
  const std::vector<NodeState> states = animate(model, seconds, playback);
  const std::vector<Transform> modelFromNode = placeNodes(model, states);
  std::vector<Instance> skins;
  skins.reserve(model.skins.size());
  for (const Skin& skin : model.skins) skins.push_back(poseSkin(skin, modelFromNode));

  Pose pose;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Node& node = model.nodes[index];
    const Transform& placed = modelFromNode[index];
    const bool morphs = std::ranges::any_of(states[index].weights, [](float w) { return w != 0; });
    for (const std::size_t primitive : node.primitives) {
      const auto add = [&](Instance instance) {
        instance.primitive = primitive;
        instance.material = model.primitives[primitive].material;
        instance.node = index;
        if (morphs) instance.weights = states[index].weights;
        pose.instances.push_back(std::move(instance));
      };
      if (node.skin && !model.primitives[primitive].influences.empty()) {
        add(skins[*node.skin]);
      } else if (node.copies.empty()) {
        add(rigid(placed));
      } else {
        for (const Transform& copy : node.copies) add(rigid(placed * copy));
      }
    }

    const glm::dvec3 forward = unitOr(-placed.linear[2], {0, 0, -1});
    const glm::dvec3 up = unitOr(placed.linear[1], {0, 1, 0});
    if (node.camera) pose.cameras.push_back({*node.camera, placed.translation, forward, up});
    if (node.light) pose.lights.push_back({*node.light, placed.translation, forward});
  }
  return pose;
}

Primitive deform(const Model& model, const Instance& instance) {
  const Primitive& rest = model.primitives[instance.primitive];
  Primitive moved = rest;
  moved.targets.clear();
  moved.influences.clear();
  if (!instance.isDeformed()) return moved;

  auto positions = morphed(rest.positions, rest.targets, &MorphTarget::positions, instance.weights);
  auto normals = morphed(rest.normals, rest.targets, &MorphTarget::normals, instance.weights);
  auto tangents = morphed(rest.tangents, rest.targets, &MorphTarget::tangents, instance.weights);
  const float handedness = instance.mirrored && !instance.joints.empty() ? -1 : 1;
  const auto skin = [&](std::size_t vertex) {
    const glm::mat4x3 blend =
        instance.joints.empty() ? glm::mat4x3(1) : blendJoints(rest, instance.joints, vertex);
    const glm::mat3 linear(blend);
    positions[vertex] = linear * positions[vertex] + blend[3];
    if (!normals.empty()) normals[vertex] = unitOr(turnNormal(linear, normals[vertex]), {});
    if (!tangents.empty()) {
      glm::vec4& tangent = tangents[vertex];
      tangent = {unitOr(linear * glm::vec3(tangent), {}), tangent.w * handedness};
    }
  };
  forEachRun(positions.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t vertex = first; vertex < end; ++vertex) skin(vertex);
  });
  moved.bounds = boundsOf(positions);
  moved.positions = std::move(positions);
  moved.normals = std::move(normals);
  moved.tangents = std::move(tangents);
  return moved;
}

Box boundsOf(const Model& model, std::span<const Instance> instances) {
  Box all;
  for (const Instance& instance : instances) {
    const Box own = instance.isDeformed() ? deform(model, instance).bounds
                                          : model.primitives[instance.primitive].bounds;
    all = all.joined(own.mapped(instance.modelFromPrimitive));
  }
  return all;
}

}  // namespace farfield::mesh
