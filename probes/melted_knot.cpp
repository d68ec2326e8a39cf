// Six hundred shapes in one smooth join, which is pruned for each cell of a grid: beads along a
// knot, with studs added and pits carved as it goes.

#include "farfield.hpp"

namespace {

using namespace farfield;

Scene knot() {
  constexpr int kBeads = 200;
  Scene scene{.camera = {.position = {0.6, 5.2, 4.6}, .lookAt = {0, -0.3, 0.2}, .fov = 42},
              .sun = {.direction = {-0.6, 0.7, 0.3}, .intensity = 2.2},
              .render = {.supersample = 2}};
  for (int bead = 0; bead < kBeads; ++bead) {
    const double angle = 360.0 * bead / kBeads;
    const auto around = host::sinCosDegrees(2 * angle);
    const auto through = host::sinCosDegrees(5 * angle);
    const auto spin = host::sinCosDegrees(137.5 * bead);
    const glm::dvec3 outward(around.cos, 0, around.sin);
    const glm::dvec3 middle =
        outward * (1.9 + 0.7 * through.cos) + glm::dvec3(0, 0.6 * through.sin, 0);
    const glm::dvec3 aside = 0.27 * (outward * spin.cos + glm::dvec3(0, spin.sin, 0));
    const glm::dvec3 color =
        glm::mix(glm::dvec3(0.02, 0.3, 0.45), glm::dvec3(0.45, 0.03, 0.4), 0.5 + 0.5 * around.sin);
    scene.nodes.push_back({.position = middle,
                           .scale = 0.42,
                           .field = {"sphere"},
                           .blend = 0.1,
                           .color = color,
                           .roughness = 0.3});
    scene.nodes.push_back({.position = middle + aside,
                           .rotation = {angle * 7, angle * 11, 45},
                           .scale = 0.16,
                           .field = {"box"},
                           .blend = 0.08,
                           .color = {1, 0.6, 0.1}});
    scene.nodes.push_back({.position = middle - aside,
                           .scale = 0.24,
                           .field = {"sphere"},
                           .op = Combine::Subtract,
                           .blend = 0.04,
                           .color = {1, 0.1, 0.02},
                           .emission = {0.8, 0.08, 0}});
  }
  return scene;
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv, {.name = "melted_knot", .scene = knot()});
}
