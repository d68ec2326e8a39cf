// Thousands of instances round a dense mesh. Nothing casts a shadow, so one pass lights them all.
#include "farfield.hpp"

namespace {

using namespace farfield;

/// They wind outwards as a sunflower's seeds do, over a rippled funnel.
Node seed(int index) {
  constexpr double kGoldenAngle = 137.50776;
  const double radius = 0.11 * std::sqrt(index + 150.0);
  const double turn = kGoldenAngle * index;
  const auto [sin, cos] = host::sinCosDegrees(turn);
  const double height = 0.02 * radius * radius + 0.25 * host::sinCosDegrees(110 * radius).sin - 0.7;
  const std::array<glm::dvec3, 3> colors{{{1, 0.3, 0.04}, {0.55, 0.04, 0.4}, {0.03, 0.45, 0.6}}};
  const double share = 0.5 + 0.5 * host::sinCosDegrees(3 * turn + 70 * radius).sin;
  return {.position = {radius * cos, height, radius * sin},
          .rotation = {35, -turn, 20},
          .scale = 0.17,
          .mesh = {.name = index % 3 == 0 ? "cube" : "sphere", .detail = 12, .shadows = false},
          .color = glm::mix(colors[radius < 4.5 ? 0 : 2], colors[1], share),
          .rim = {0.3, 0.15, 0.4},
          .roughness = 0.3};
}

Scene swarm() {
  Scene scene{.camera = {.position = {0, 3.4, 6.8}, .lookAt = {0, 0.1, 0}, .fov = 48},
              .sun = {.direction = {-0.6, 0.5, 0.4}},
              .nodes = {{.position = {0, 0.5, 0},
                         .scale = 2.2,
                         .mesh = {.name = "sphere", .detail = 300, .shadows = false},
                         .rim = {1.5, 0.6, 0.2},
                         .roughness = 0.2,
                         .material = {"marble", {{"size", 0.3}}}}},
              .render = {.supersample = 3}};
  for (int index = 0; index < 6000; ++index) scene.nodes.push_back(seed(index));
  return scene;
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv, {.name = "swarm", .scene = swarm()});
}
