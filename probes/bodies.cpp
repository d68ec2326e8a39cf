// Bodies tumble down terrain and settle, with the same bits at 1e9 m as at the origin, and the same
// whether or not the camera's flight to them has moved the origin.

#include "farfield.hpp"

namespace {

using namespace farfield;

constexpr double kFalling = 1.25;
constexpr double kSettled = 8;

Scene hollow(const glm::dvec3& at) {
  const Terrain terrain{.resolution = {64, 32, 64},
                        .color = {0.2, 0.36, 0.1},
                        .strokes = {{.brush = Brush::Dig,
                                     .position = {0, 5, 0},
                                     .radius = 7,
                                     .blend = 1,
                                     .color = {{0.6, 0.45, 0.25}}},
                                    {.position = {-2, -1.5, -2}, .radius = 2.5, .blend = 1}}};
  Scene scene{.camera = {.position = at + glm::dvec3(3, 5, 8), .lookAt = at, .fov = 45},
              .sky = {"day"},
              .nodes = {{.position = at, .terrain = terrain, .roughness = 0.9}},
              .render = {.supersample = 2}};
  for (int index = 0; index < 36; ++index) {
    const glm::dvec3 step(index % 6, index % 5, index / 6);
    const double hue = index / 35.0;
    scene.nodes.push_back(
        {.position = at + glm::dvec3(-3.5, 2.5, -3.25) + step * glm::dvec3(1.125, 0.5, 1),
         .scale = index % 4 == 0 ? 1 : 0.625,
         .field = {index % 4 == 0 ? "capsule" : "sphere"},
         .color = {0.9 - 0.8 * hue, 0.1 + 0.25 * (index % 3), 0.05 + 0.85 * hue},
         .roughness = 0.25,
         .body = Body{.bounce = 0.5, .friction = 0.35}});
  }
  return scene;
}

/// The camera comes in from 10 km, and brakes.
Scene flight(double rebaseDistance) {
  Scene scene = hollow({});
  scene.camera.waypoints = {
      {.position = {3000, 5000, 8000}, .interpolation = Interpolation::Linear},
      {.time = kFalling, .position = {3, 5, 8}}};
  scene.simulation.rebaseDistance = rebaseDistance;
  return scene;
}

Expectation rebases(const Scene& scene, bool wanted) {
  return {wanted ? "the origin moves in flight" : "the origin stays", [=](const Picture&) {
            Simulation simulation(scene);
            const std::int64_t atStart = simulation.rebases();
            simulation.advanceTo(kFalling);
            return (simulation.rebases() > atStart) == wanted;
          }};
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv,
                  {.name = "bodies",
                   .size = Extent{224, 126},
                   .time = kFalling,
                   .shots = {{.name = "settled", .scene = hollow({}), .time = kSettled},
                             {.name = "far",
                              .scene = hollow({1e9, 1e9, -1e9}),
                              .time = kSettled,
                              .sameAs = "bodies.settled"},
                             {.name = "fixed",
                              .scene = flight(0),
                              .differentFrom = "bodies.settled",
                              .expect = {rebases(flight(0), false)}},
                             {.name = "rebased",
                              .scene = flight(4096),
                              .sameAs = "bodies.fixed",
                              .expect = {rebases(flight(4096), true)}}}});
}
