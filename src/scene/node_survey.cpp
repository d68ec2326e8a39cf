#include "scene/node_survey.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/parallel.hpp"
#include "scene/value_check.hpp"

namespace farfield {
namespace {

/// Flat, the schema's rules become constants.
[[gnu::flatten]] void checkValues(const Node& node, std::optional<double> time) {
  schema::ValueCheck{node.origin, {}, {}, time}(node);
}

void checkMesh(const Node& node, const KeyLocator& locate) {
  if (node.mesh.isEmpty()) {
    static const MeshUse kNoMesh;
    if (node.mesh != kNoMesh) failAt(locate(node.origin, "mesh"), "a mesh needs a 'name'");
    return;
  }
  if (node.terrain || !node.field.name.empty()) {
    failAt(locate(node.origin, "mesh"), "a node with a mesh cannot have a field or terrain too");
  }
  static const Vector kNoGlow;
  const std::array<std::pair<std::string_view, bool>, 4> fieldKeys{
      {{"op", node.op != Combine::Union},
       {"warps", !node.warps.empty()},
       {"bounds", node.bounds.has_value()},
       {"glow", node.glow != kNoGlow}}};
  for (const auto& [key, isSet] : fieldKeys) {
    if (isSet) failAt(locate(node.origin, key), "'{}' is for fields, and this node is a mesh", key);
  }
}

void checkNode(const Node& node, std::optional<double> time, const KeyLocator& locate) {
  checkValues(node, time);
  if (node.terrain && !node.field.name.empty()) {
    failAt(locate(node.origin, "terrain"), "a node has a field or terrain, not both");
  }
  checkMesh(node, locate);
  if (node.field.name.empty() && !node.field.params.empty()) {
    failAt(locate(node.origin, "params"), "'params' needs a 'field' beside it");
  }
  if (node.material.name.empty() && !node.material.params.empty()) {
    failAt(node.material.origin, "a material needs a 'name'");
  }
  for (const ShaderUse& warp : node.warps) {
    if (warp.name.empty()) failAt(warp.origin, "a warp needs a 'name'");
  }
  if (node.op == Combine::Morph) {
    schema::ValueCheck{locate(node.origin, "blend"), "blend", schema::kShare, time}(node.blend);
  }
}

/// The last few nodes that brought a new mesh.
class RecentMeshes {
 public:
  int twinOf(const std::vector<Node>& nodes, int node) {
    for (const int earlier : std::span(recent_).first(std::min(count_, recent_.size()))) {
      if (nodes[earlier].mesh == nodes[node].mesh) return earlier;
    }
    return recent_[count_++ % recent_.size()] = node;
  }

 private:
  std::array<int, 16> recent_{};
  std::size_t count_ = 0;
};

NodeSummary summaryOf(const std::vector<Node>& nodes, int index, RecentMeshes& recent) {
  const Node& node = nodes[index];
  NodeSummary summary{.nameHash = hashOfName(node.name),
                      .hasParent = !node.parent.empty(),
                      .hasFrame = !node.frame.empty(),
                      .hasTerrain = node.terrain.has_value(),
                      .hasBody = node.body.has_value()};
  if (node.mesh.isEmpty()) return summary;
  summary.twin = recent.twinOf(nodes, index);
  if (summary.twin == index) return summary;
  const Node& twin = nodes[summary.twin];
  const auto colorsOf = [](const Node& of) {
    return std::tie(of.color, of.emission, of.rim, of.roughness);
  };
  summary.sharesMaterial = node.material == twin.material;
  summary.sharesPaint =
      summary.sharesMaterial && node.material.name.empty() && colorsOf(node) == colorsOf(twin);
  return summary;
}

}  // namespace

std::vector<NodeSummary> surveyNodes(const std::vector<Node>& nodes, std::optional<double> time,
                                     const KeyLocator& locate) {
  std::vector<NodeSummary> summaries(nodes.size());
  forEachRun(nodes.size(), [&](std::size_t first, std::size_t end) {
    RecentMeshes recent;
    for (std::size_t index = first; index < end; ++index) {
      checkNode(nodes[index], time, locate);
      summaries[index] = summaryOf(nodes, static_cast<int>(index), recent);
    }
  });
  return summaries;
}

}  // namespace farfield
