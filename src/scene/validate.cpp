#include "scene/validate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "core/names.hpp"
#include "core/parallel.hpp"
#include "mesh/limits.hpp"
#include "scene/validate_movement.hpp"
#include "scene/value_check.hpp"

namespace farfield {
namespace {

constexpr int kNone = SceneLinks::kNone;
constexpr int kLongestCycleShown = 8;

/// The frames or the nodes of a scene, by name.
template <class Item>
class Family {
 public:
  Family(const std::vector<Item>& items, std::string_view kind, const KeyLocator& locate)
      : items_(items), kind_(kind), locate_(locate) {
    indices_.reserve(items.size());
    for (int i = 0; i < std::ssize(items); ++i) {
      if (items[i].name.empty()) continue;
      const auto [earlier, added] = indices_.emplace(items[i].name, i);
      if (added) continue;
      const int line = locate(items[earlier->second].origin, "name").line;
      failAt(locate(items[i].origin, "name"), "another {} is already named '{}'{}", kind,
             items[i].name, line > 0 ? fmt::format(", on line {}", line) : "");
    }
  }

  int find(const std::string& name, const Origin& origin, std::string_view key) const {
    if (name.empty()) return kNone;
    if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
    std::vector<std::string> names;
    for (const Item& item : items_) {
      if (!item.name.empty()) names.push_back(item.name);
    }
    failAt(locate_(origin, key), "unknown {} '{}'{}", kind_, name, didYouMean(name, names));
  }

  std::vector<int> parents() const {
    std::vector<int> indices;
    indices.reserve(items_.size());
    for (const Item& item : items_) indices.push_back(find(item.parent, item.origin, "parent"));
    return indices;
  }

  std::vector<int> parentsFirst(const std::vector<int>& parents) const {
    std::vector<int> order;
    std::vector<int> reachedFrom(parents.size(), kNone);
    for (int start = 0; start < std::ssize(parents); ++start) {
      const auto placed = std::ssize(order);
      int next = start;
      for (; next != kNone && reachedFrom[next] == kNone; next = parents[next]) {
        reachedFrom[next] = start;
        order.push_back(next);
      }
      if (next != kNone && reachedFrom[next] == start) failOnCycle(next, parents);
      std::reverse(order.begin() + placed, order.end());
    }
    return order;
  }

 private:
  [[noreturn]] void failOnCycle(int start, const std::vector<int>& parents) const {
    std::string path;
    int next = parents[start];
    for (int shown = 0; next != start && shown < kLongestCycleShown; ++shown) {
      path += items_[next].name + " -> ";
      next = parents[next];
    }
    failAt(locate_(items_[start].origin, "parent"),
           "the {0}s' parents form a cycle: {1} -> {2}{3}{1}", kind_, items_[start].name, path,
           next == start ? "" : "... -> ");
  }

  const std::vector<Item>& items_;
  std::string_view kind_;
  const KeyLocator& locate_;
  std::unordered_map<std::string_view, int> indices_;
};

SceneLinks resolveNames(const Scene& scene, const KeyLocator& locate) {
  const Family frames(scene.frames, "frame", locate);
  const Family nodes(scene.nodes, "node", locate);

  SceneLinks links;
  links.frameParents = frames.parents();
  links.frameOrder = frames.parentsFirst(links.frameParents);
  links.nodeParents = nodes.parents();
  links.nodeOrder = nodes.parentsFirst(links.nodeParents);

  const auto frameOf = [&](const auto& item, int parent) {
    const int named = frames.find(item.frame, item.origin, "frame");
    if (parent == kNone) return named;
    if (named != kNone && named != links.nodeFrames[parent]) {
      failAt(locate(item.origin, "frame"),
             "a child is in its parent's frame, and '{}' is not in '{}'; remove 'frame' here",
             item.parent, item.frame);
    }
    return links.nodeFrames[parent];
  };
  links.nodeFrames.resize(scene.nodes.size());
  for (const int node : links.nodeOrder) {
    links.nodeFrames[node] = frameOf(scene.nodes[node], links.nodeParents[node]);
  }
  for (const Light& light : scene.lights) {
    links.lightParents.push_back(nodes.find(light.parent, light.origin, "parent"));
    links.lightFrames.push_back(frameOf(light, links.lightParents.back()));
  }
  const Camera& camera = scene.camera;
  links.cameraParent = nodes.find(camera.parent, camera.origin, "parent");
  links.cameraFrame = frameOf(camera, links.cameraParent);
  for (const Waypoint& waypoint : camera.waypoints) {
    links.waypointFrames.push_back(frames.find(waypoint.frame, waypoint.origin, "frame"));
  }
  links.anchor = nodes.find(scene.simulation.anchor, scene.simulation.origin, "anchor");
  links.cameraNode = nodes.find(scene.camera.node, scene.camera.origin, "node");
  if (links.cameraNode != kNone) {
    if (scene.nodes[links.cameraNode].mesh.isEmpty()) {
      failAt(locate(scene.camera.origin, "node"), "node '{}' has no mesh", scene.camera.node);
    }
    links.cameraFrame = links.nodeFrames[links.cameraNode];
  }
  return links;
}

void checkMesh(const Node& node, const KeyLocator& locate) {
  if (node.mesh.isEmpty()) {
    if (node.mesh != MeshUse()) failAt(locate(node.origin, "mesh"), "a mesh needs a 'name'");
    return;
  }
  if (node.terrain || !node.field.name.empty()) {
    failAt(locate(node.origin, "mesh"), "a node with a mesh cannot have a field or terrain too");
  }
  const std::array<std::pair<std::string_view, bool>, 4> fieldKeys{
      {{"op", node.op != Combine::Union},
       {"warps", !node.warps.empty()},
       {"bounds", node.bounds.has_value()},
       {"glow", node.glow != Vector()}}};
  for (const auto& [key, isSet] : fieldKeys) {
    if (isSet) failAt(locate(node.origin, key), "'{}' is for fields, and this node is a mesh", key);
  }
}

void checkNode(const Node& node, std::optional<double> time, const KeyLocator& locate) {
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

/// Before any is made. Nodes share a shape, and a curved or flat one has at least detail²
/// triangles.
void checkTessellation(const Scene& scene, const KeyLocator& locate) {
  std::set<std::pair<std::string, int>> shapes;
  std::size_t triangles = 0;
  const MeshUse* last = nullptr;
  for (const Node& node : scene.nodes) {
    if (last != nullptr && last->name == node.mesh.name && last->detail == node.mesh.detail)
      continue;
    last = &node.mesh;
    const std::string name = lowerCase(node.mesh.name);
    if (name != "plane" && name != "sphere" && name != "capsule") continue;
    const auto detail = static_cast<std::size_t>(node.mesh.detail);
    if (shapes.emplace(name, detail).second)
      triangles += detail * detail * (name == "plane" ? 2 : 1);
    if (triangles > mesh::kMaxTriangles) {
      failAt(locate(node.origin, "mesh"),
             "the scene's shapes have more than {} triangles; lower their 'detail'",
             mesh::kMaxTriangles);
    }
  }
}

void checkDownscale(int by, const Origin& table, const KeyLocator& locate) {
  if (by != 1 && by != 2 && by != 4) {
    failAt(locate(table, "downscale"), "'downscale' must be 1, 2 or 4, not {}", by);
  }
}

/// What a rule on one key cannot say.
void checkCombinations(const Scene& scene, std::optional<double> time, const KeyLocator& locate) {
  const Camera& camera = scene.camera;
  if (camera.position.isConstant() && camera.position == camera.lookAt) {
    failAt(locate(camera.origin, "position"),
           "the camera's 'position' and 'look_at' are the same point");
  }
  if (scene.sky.name.empty()) failAt(scene.sky.origin, "the sky needs a 'name'");
  checkDownscale(scene.render.downscale, scene.render.origin, locate);
  for (const auto* chain : {&scene.post, &camera.post}) {
    for (const PostEffect& post : *chain) {
      if (post.effect.name.empty()) failAt(post.origin, "'post' needs an 'effect'");
      checkDownscale(post.downscale, post.origin, locate);
    }
  }

  checkTessellation(scene, locate);
  forEachRun(scene.nodes.size(), [&](std::size_t first, std::size_t end) {
    for (; first < end; ++first) checkNode(scene.nodes[first], time, locate);
  });
  int volumes = 0;
  for (const Node& node : scene.nodes) {
    if (node.terrain && ++volumes > kMaxTerrainVolumes) {
      failAt(node.origin, "too many terrain volumes; the limit is {}", kMaxTerrainVolumes);
    }
  }
}

}  // namespace

SceneLinks validate(const Scene& scene, std::optional<double> time, const KeyLocator& locate) {
  if (!locate) {
    return validate(scene, time, [](const Origin& origin, std::string_view) { return origin; });
  }
  if (time && !std::isfinite(*time)) fail("the time must be a finite number, not {}", *time);
  schema::ValueCheck{{}, "time", {}}(time);
  schema::ValueCheck{{}, {}, {}, time}(scene);
  checkCombinations(scene, time, locate);
  SceneLinks links = resolveNames(scene, locate);
  checkMovement(scene, links, locate);
  return links;
}

}  // namespace farfield
