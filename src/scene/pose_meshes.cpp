#include "scene/pose_meshes.hpp"

#include <glm/gtx/component_wise.hpp>

#include "core/parallel.hpp"
#include "scene/pose_nodes.hpp"

namespace farfield {
namespace {

/// Whether shaders can hold its place and its scale.
bool canBeDrawn(const Transform& eyeFromModel) {
  if (!eyeFromModel.isInvertible()) return false;
  const auto unitsPerMetre = static_cast<float>(1 / eyeFromModel.metresPerUnit());
  return unitsPerMetre > 1 / kEndless && unitsPerMetre < kEndless &&
         glm::compMax(glm::abs(eyeFromModel.translation)) <= kFarthest;
}

constexpr std::uint32_t kUnknown = ~0U;
/// In place of a source.
constexpr std::uint32_t kNotDrawn = kUnknown - 1;

/// Gives each its paint, but no material or source yet.
std::vector<PosedMesh> paintMeshes(const Posing& posing) {
  const std::vector<NodeSummary>& summaries = posing.links.nodes;
  PosedScene& posed = posing.posed;
  std::vector<PosedMesh> meshes;
  meshes.reserve(summaries.size());
  std::vector<PaintId> paintOf(summaries.size());
  std::size_t paints = posed.paints.size();
  for (int node = 0; node < std::ssize(summaries); ++node) {
    const NodeSummary& summary = summaries[node];
    if (!summary.hasMesh()) continue;
    paintOf[node] = summary.sharesPaint ? paintOf[summary.twin] : static_cast<PaintId>(paints++);
    meshes.push_back({node, paintOf[node], kUnknown});
  }

  posed.paints.resize(paints);
  forEachRun(meshes.size(), [&](std::size_t first, std::size_t end) {
    for (PosedMesh& mesh : std::span(meshes).subspan(first, end - first)) {
      const Transform& eyeFromModel = posed.eyeFromNode[mesh.node];
      if (!canBeDrawn(eyeFromModel)) mesh.source = kNotDrawn;
      if (summaries[mesh.node].sharesPaint) continue;
      posed.paints[static_cast<std::size_t>(mesh.paint)] =
          plainPaintOf(posing.scene.nodes[mesh.node], eyeFromModel, posing.time);
    }
  });
  std::erase_if(meshes, [](const PosedMesh& mesh) { return mesh.source == kNotDrawn; });
  return meshes;
}

}  // namespace

void poseMeshes(const Posing& posing, MeshLibrary& library) {
  PosedScene& posed = posing.posed;
  posed.meshes = paintMeshes(posing);

  // The libraries are for one thread, so twins ask them only once.
  std::vector<std::uint32_t> sourceOf(posing.scene.nodes.size(), kUnknown);
  std::vector<Call> calls;
  for (PosedMesh& mesh : posed.meshes) {
    const NodeSummary& summary = posing.links.nodes[mesh.node];
    std::uint32_t& index = sourceOf[summary.sharesMaterial ? summary.twin : mesh.node];
    if (index == kUnknown) {
      const Node& node = posing.scene.nodes[mesh.node];
      MeshSource source{mesh.node};
      calls.emplace_back();
      if (!node.material.name.empty()) {
        const auto material = posing.call(kMaterialHook, node.material);
        source.material = material.plugin;
        calls.back() = material.call;
      }
      const std::uint32_t twin = sourceOf[summary.twin];
      source.posed =
          twin == kUnknown ? library.poseOf(node.mesh, posing.time) : posed.meshSources[twin].posed;
      index = static_cast<std::uint32_t>(posed.meshSources.size());
      posed.meshSources.push_back(std::move(source));
    }
    mesh.source = index;
    if (!posed.meshSources[index].material) continue;
    posed.paints[static_cast<std::size_t>(mesh.paint)].material = calls[index];
  }
}

}  // namespace farfield
