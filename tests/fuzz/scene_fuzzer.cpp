#include <algorithm>
#include <cmath>

#include "fuzz/target.hpp"
#include "scene/poser.hpp"
#include "scene/scene_file.hpp"
#include "support/errors.hpp"

namespace farfield::fuzz {
namespace {

/// Sculpting and tessellating as much as a scene may ask for would take all of a run's time.
bool isQuickToPose(const Node& node) {
  if (!node.terrain) return node.mesh.detail <= 64;
  const glm::ivec3 sides = node.terrain->resolution;
  return sides.x * sides.y * sides.z <= 4096;
}

bool isFinite(const glm::dvec3& vector) { return std::isfinite(vector.x + vector.y + vector.z); }

}  // namespace

void tryInput(std::string_view input) {
  const Scene scene = parseScene(input);
  Scene again;
  const std::string error = test::errorOf([&] { again = parseScene(formatScene(scene)); });
  require(again == scene, "a scene loads back as it was saved: " + error);

  if (!std::ranges::all_of(scene.nodes, isQuickToPose)) return;
  static Poser poser;
  for (const double time : {0.0, 2.5}) {
    const PosedScene posed = poser.pose(scene, time);
    require(isFinite(posed.camera.right) && isFinite(posed.camera.forward), "the camera has axes");
    require(isFinite(posed.moment.sunDirection), "the sun has a direction");
    for (const Lamp& lamp : posed.lamps) {
      require(isFinite(lamp.position) && isFinite(lamp.direction), "a lamp has a place");
    }
    for (const PosedMesh& mesh : posed.meshes) {
      require(isFinite(posed.eyeFromNode[mesh.node].translation), "a mesh has a place");
    }
  }
}

}  // namespace farfield::fuzz
