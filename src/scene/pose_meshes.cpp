#include "scene/pose_meshes.hpp"

#include <glm/gtx/component_wise.hpp>

#include "core/parallel.hpp"
#include "scene/pose_nodes.hpp"

namespace farfield {
namespace {

/// Whether shaders can hold its place and its scale.
bool canBeDrawn(const Transform& eyeFromModel, const Paint& paint) {
  return eyeFromModel.isInvertible() && paint.unitsPerMetre > 1 / kEndless &&
         paint.unitsPerMetre < kEndless &&
         glm::compMax(glm::abs(eyeFromModel.translation)) <= kFarthest;
}

/// What a node needs of the libraries, which only one thread may use.
struct Needs {
  bool isDrawn = false;
  bool hasMaterial = false;
  /// Otherwise it has that of the mesh before it.
  bool hasOwnPose = true;
};

}  // namespace

void poseMeshes(const Posing& posing, MeshLibrary& library) {
  const std::vector<Node>& nodes = posing.scene.nodes;
  PosedScene& posed = posing.posed;
  std::vector<int> indices;
  for (int index = 0; index < std::ssize(nodes); ++index) {
    if (!nodes[index].mesh.isEmpty()) indices.push_back(index);
  }

  const std::size_t firstPaint = posed.paints.size();
  posed.paints.resize(firstPaint + indices.size());
  std::vector<Needs> needs(indices.size());
  forEachRun(indices.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const Node& node = nodes[indices[i]];
      const Transform& eyeFromModel = posed.eyeFromNode[indices[i]];
      Paint& paint = posed.paints[firstPaint + i] = plainPaintOf(node, eyeFromModel, posing.time);
      needs[i] = {canBeDrawn(eyeFromModel, paint), !node.material.name.empty(),
                  i == first || !needs[i - 1].isDrawn || node.mesh != nodes[indices[i - 1]].mesh};
    }
  });

  posed.meshes.reserve(indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (!needs[i].isDrawn) continue;
    const Node& node = nodes[indices[i]];
    PosedMesh mesh{indices[i], posed.eyeFromNode[indices[i]], static_cast<PaintId>(firstPaint + i)};
    if (needs[i].hasMaterial) {
      const auto material = posing.call(kMaterialHook, node.material);
      mesh.material = material.plugin;
      posed.paints[firstPaint + i].material = material.call;
    }
    mesh.posed =
        needs[i].hasOwnPose ? library.poseOf(node.mesh, posing.time) : posed.meshes.back().posed;
    posed.meshes.push_back(std::move(mesh));
  }
}

}  // namespace farfield
