#include "scene/validate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <utility>

#include "core/names.hpp"
#include "mesh/limits.hpp"
#include "scene/node_survey.hpp"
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
  Family(const std::vector<Item>& items, std::string_view kind, const KeyLocator& locate,
         const auto& hashAt)
      : items_(items), kind_(kind), locate_(locate) {
    for (int i = 0; i < std::ssize(items); ++i) {
      const std::uint32_t hash = hashAt(i);
      if (hash == 0) continue;
      if (slots_.size() == 1) slots_.resize(std::bit_ceil(2 * items.size()));
      const int earlier = std::exchange(slots_[slotOf(items[i].name, hash)], {hash, i}).item;
      if (earlier == kNone) continue;
      const int line = locate(items[earlier].origin, "name").line;
      failAt(locate(items[i].origin, "name"), "another {} is already named '{}'{}", kind,
             items[i].name, line > 0 ? fmt::format(", on line {}", line) : "");
    }
  }

  int find(const std::string& name, const Origin& origin, std::string_view key) const {
    if (name.empty()) return kNone;
    if (const int found = slots_[slotOf(name, hashOfName(name))].item; found != kNone) return found;
    std::vector<std::string> names;
    for (const Item& item : items_) {
      if (!item.name.empty()) names.push_back(item.name);
    }
    failAt(locate_(origin, key), "unknown {} '{}'{}", kind_, name, didYouMean(name, names));
  }

  std::vector<int> parents(const auto& mayHaveParent) const {
    std::vector<int> indices(items_.size(), kNone);
    for (int i = 0; i < std::ssize(items_); ++i) {
      if (mayHaveParent(i)) indices[i] = find(items_[i].parent, items_[i].origin, "parent");
    }
    return indices;
  }

  std::vector<int> parentsFirst(const std::vector<int>& parents) const {
    std::vector<int> order;
    order.reserve(parents.size());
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
  struct Slot {
    std::uint32_t hash = 0;
    int item = kNone;
  };

  /// The name's own, or else the empty one where it belongs.
  std::size_t slotOf(const std::string& name, std::uint32_t hash) const {
    for (std::size_t next = hash;; ++next) {
      const std::size_t index = next & (slots_.size() - 1);
      const Slot& slot = slots_[index];
      if (slot.item == kNone || (slot.hash == hash && items_[slot.item].name == name)) return index;
    }
  }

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
  /// At most half full. Every frame fills it, and a standard map would take longer than the GPU.
  std::vector<Slot> slots_ = std::vector<Slot>(1);
};

void resolveNames(const Scene& scene, SceneLinks& links, const KeyLocator& locate) {
  const Family frames(scene.frames, "frame", locate,
                      [&](int i) { return hashOfName(scene.frames[i].name); });
  const Family nodes(scene.nodes, "node", locate, [&](int i) { return links.nodes[i].nameHash; });

  links.frameParents = frames.parents([](int) { return true; });
  links.frameOrder = frames.parentsFirst(links.frameParents);
  links.nodeParents = nodes.parents([&](int i) { return links.nodes[i].hasParent; });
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
  links.nodeFrames.resize(scene.nodes.size(), kNone);
  for (const int node : links.nodeOrder) {
    if (!links.nodes[node].hasFrame && !links.nodes[node].hasParent) continue;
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
}

/// Before any is made. Nodes share a shape, and a curved or flat one has at least detail²
/// triangles.
void checkTessellation(const Scene& scene, const SceneLinks& links, const KeyLocator& locate) {
  std::set<std::pair<std::string, int>> shapes;
  std::size_t triangles = 0;
  for (int index = 0; index < std::ssize(scene.nodes); ++index) {
    if (links.nodes[index].twin != index) continue;
    const Node& node = scene.nodes[index];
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
void checkCombinations(const Scene& scene, const SceneLinks& links, const KeyLocator& locate) {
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

  checkTessellation(scene, links, locate);
  for (int index = 0, volumes = 0; index < std::ssize(scene.nodes); ++index) {
    if (links.nodes[index].hasTerrain && ++volumes > kMaxTerrainVolumes) {
      failAt(scene.nodes[index].origin, "too many terrain volumes; the limit is {}",
             kMaxTerrainVolumes);
    }
  }
}

void checkAllButNodes(const Scene& scene, std::optional<double> time) {
  const SourceLocation nowhere;
  schema::forEachEntry<Scene>([&](const auto& entry) {
    const schema::ValueCheck check{nowhere, entry.key, entry.rule, time};
    if constexpr (std::is_same_v<decltype(entry.member), decltype(&Scene::nodes)>) {
      check.checkLength(scene.nodes.size());
    } else {
      check(scene.*entry.member);
    }
  });
}

}  // namespace

SceneLinks validate(const Scene& scene, std::optional<double> time, const KeyLocator& locate) {
  if (!locate) {
    return validate(scene, time, [](const Origin& origin, std::string_view) { return origin; });
  }
  if (time && !std::isfinite(*time)) fail("the time must be a finite number, not {}", *time);
  schema::ValueCheck{{}, "time", {}}(time);
  checkAllButNodes(scene, time);
  SceneLinks links{.nodes = surveyNodes(scene.nodes, time, locate)};
  checkCombinations(scene, links, locate);
  resolveNames(scene, links, locate);
  checkMovement(scene, links, locate);
  return links;
}

}  // namespace farfield
