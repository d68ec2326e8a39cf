#include "scene/validate_movement.hpp"

#include <algorithm>
#include <array>

#include "core/names.hpp"
#include "field/dive.hpp"

namespace farfield {
namespace {

void checkWaypoints(const Camera& camera, const KeyLocator& locate) {
  const std::array unused{camera.parent.empty(), camera.node.empty(), camera.waypoints.empty()};
  if (std::ranges::count(unused, false) > 1) {
    failAt(camera.origin, "a camera may have only one of 'parent', 'node' and 'waypoint'");
  }
  const Waypoint* last = nullptr;
  for (const Waypoint& waypoint : camera.waypoints) {
    if (waypoint.position == waypoint.lookAt) {
      failAt(locate(waypoint.origin, "position"),
             "a waypoint's 'position' and 'look_at' are the same point");
    }
    if (last != nullptr && waypoint.time <= last->time) {
      failAt(locate(waypoint.origin, "time"),
             "waypoints must be in increasing order of time, but {} follows {}", waypoint.time,
             last->time);
    }
    last = &waypoint;
  }
}

void checkDive(const Scene& scene, const SceneLinks& links, const KeyLocator& locate) {
  const Dive& dive = *scene.camera.dive;
  if (!parseDivePath(dive.path)) {
    failAt(locate(dive.origin, "path"),
           R"(a dive's 'path' is digits from 0 to 2 in threes, such as "022 120")");
  }
  const int sponge = links.cameraParent;
  if (sponge == SceneLinks::kNone || lowerCase(scene.nodes[sponge].field.name) != "menger") {
    failAt(dive.origin, R"(a dive needs a camera whose 'parent' has the field "menger")");
  }
  for (int node = sponge; node != SceneLinks::kNone; node = links.nodeParents[node]) {
    if (!scene.nodes[node].warps.empty() || scene.nodes[node].bounds) {
      failAt(scene.nodes[node].origin, "the sponge of a dive cannot be warped or bounded");
    }
  }
}

void checkBody(const Node& node, const KeyLocator& locate) {
  const auto refuse = [&](std::string_view key, std::string_view why) {
    failAt(locate(node.origin, key), "{}", why);
  };
  if (!node.parent.empty()) refuse("parent", "a body moves by itself, so it has no 'parent'");
  if (node.op != Combine::Union) refuse("op", R"(a body's 'op' must be "union")");
  if (!node.position.isConstant()) {
    refuse("position", "a body's 'position' is where it starts, and cannot follow a curve");
  }
}

void checkBodies(const Scene& scene, const SceneLinks& links, const KeyLocator& locate) {
  const std::vector<bool> rides = ridersOf(links);
  int bodies = 0;
  for (const int index : links.nodeOrder) {
    if (!rides[index]) continue;
    const Node& node = scene.nodes[index];
    if (node.body) checkBody(node, locate);
    if (node.body && ++bodies > kMaxBodies) {
      failAt(node.origin, "too many bodies; the limit is {}", kMaxBodies);
    }
    if (node.attractor) {
      failAt(locate(node.origin, "attractor"), "a body and its children cannot be attractors");
    }
  }
}

}  // namespace

std::vector<bool> ridersOf(const SceneLinks& links) {
  std::vector<bool> rides(links.nodes.size());
  for (const int index : links.nodeOrder) {
    const int parent = links.nodeParents[index];
    if (links.nodes[index].hasBody || (parent != SceneLinks::kNone && rides[parent]))
      rides[index] = true;
  }
  return rides;
}

void checkMovement(const Scene& scene, const SceneLinks& links, const KeyLocator& locate) {
  checkWaypoints(scene.camera, locate);
  if (scene.camera.dive) checkDive(scene, links, locate);
  checkBodies(scene, links, locate);
}

}  // namespace farfield
