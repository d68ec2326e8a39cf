// An input is a GLB file, or else JSON, a zero byte and the file "buffer.bin".

#include <algorithm>
#include <cmath>

#include "fuzz/target.hpp"
#include "mesh/gltf.hpp"
#include "mesh/pose.hpp"

namespace farfield::fuzz {
namespace {

constexpr std::size_t kMostInstancesDeformed = 16;

/// What mesh/primitive.hpp promises the renderer, which checks none of it again.
void checkPrimitive(const mesh::Primitive& primitive) {
  const std::size_t vertices = primitive.positions.size();
  const auto checkAttribute = [&]<class Vector>(const mesh::SharedArray<Vector>& values) {
    require(values.empty() || values.size() == vertices, "an attribute covers every vertex");
    // Zero times an infinity or a NaN is not zero.
    const auto isFinite = [](Vector each) { return each * Vector(0) == Vector(0); };
    require(std::ranges::all_of(values, isFinite), "every number is finite");
  };
  checkAttribute(primitive.positions);
  checkAttribute(primitive.normals);
  checkAttribute(primitive.tangents);
  checkAttribute(primitive.colors);
  for (const auto& set : primitive.uvs) checkAttribute(set);
  for (const mesh::Influences& set : primitive.influences) {
    checkAttribute(set.joints);
    checkAttribute(set.weights);
  }
  for (const mesh::MorphTarget& target : primitive.targets) {
    for (const auto& each : {target.positions, target.normals, target.tangents}) {
      checkAttribute(each);
    }
  }
  require(primitive.elementCount() > 0 && std::ranges::max(primitive.indices) < vertices,
          "there are indices, and all are in range");
}

}  // namespace

void tryInput(std::string_view input) {
  const std::size_t end = input.starts_with("glTF") ? std::string_view::npos : input.find('\0');
  writeScratch("buffer.bin", end == std::string_view::npos ? "" : input.substr(end + 1));
  const mesh::Model model = mesh::loadGltf(writeScratch("model.gltf", input.substr(0, end)));
  for (const mesh::Primitive& primitive : model.primitives) {
    checkPrimitive(primitive);
    require(primitive.material < model.materials.size(), "a primitive's material exists");
  }

  const mesh::Pose pose = poseModel(model, 0.4);
  const std::size_t count = std::min(pose.instances.size(), kMostInstancesDeformed);
  for (const mesh::Instance& instance : std::span(pose.instances).first(count)) {
    checkPrimitive(deform(model, instance));
  }
}

}  // namespace farfield::fuzz
