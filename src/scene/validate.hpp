#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace farfield {

/// Zero just for no name.
inline std::uint32_t hashOfName(const std::string& name) {
  return name.empty() ? 0 : static_cast<std::uint32_t>(std::hash<std::string>()(name)) | 1U << 31;
}

/// What a frame's serial loops ask of a node. Nodes are so large that reading them all once more
/// would take as long as drawing them.
struct NodeSummary {
  /// See `hashOfName`.
  std::uint32_t nameHash = 0;
  /// A node with an equal mesh: a recent one, or itself. Negative if it has no mesh.
  int twin = -1;
  /// With a twin other than itself. A paint with a material is never shared, as it holds its place.
  bool sharesMaterial : 1 = false;
  bool sharesPaint : 1 = false;
  bool hasParent : 1 = false;
  bool hasFrame : 1 = false;
  bool hasTerrain : 1 = false;
  bool hasBody : 1 = false;

  bool hasMesh() const { return twin >= 0; }
};

/// A scene's names, resolved to indices into its lists.
struct SceneLinks {
  /// No parent or, for a frame, the world.
  static constexpr int kNone = -1;

  std::vector<NodeSummary> nodes;

  std::vector<int> frameParents;
  std::vector<int> nodeParents;
  /// Nodes.
  std::vector<int> lightParents;

  /// Whatever has a parent node is in that node's frame.
  std::vector<int> nodeFrames;
  std::vector<int> lightFrames;
  std::vector<int> waypointFrames;
  int cameraFrame = kNone;
  /// Nodes.
  int cameraParent = kNone;
  int anchor = kNone;
  /// The node whose model holds the camera.
  int cameraNode = kNone;

  /// Every index once, with each parent before its children.
  std::vector<int> frameOrder;
  std::vector<int> nodeOrder;
};

/// Finds the line of a key in the table that starts at an origin.
using KeyLocator = std::function<SourceLocation(const Origin&, std::string_view key)>;

/// Checks a scene's ranges, names and hierarchy, in time linear in its size. Given a time, it also
/// checks the curves that continue past their keys. Shaders are not looked at.
SceneLinks validate(const Scene& scene, std::optional<double> time = {},
                    const KeyLocator& locate = {});

}  // namespace farfield
