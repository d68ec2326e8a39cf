// Ten thousand nodes, set out as the seeds of a sunflower are.

#include "farfield.hpp"

namespace {

using namespace farfield;

Scene sunflower() {
  constexpr int kSeeds = 10'000;
  constexpr double kGoldenAngle = 137.50776405;
  Scene scene{.camera = {.position = {0, 3.2, 6.2}, .lookAt = {0, -0.4, 0.6}, .fov = 50},
              .sun = {.direction = {-0.7, 0.55, 0.1}, .intensity = 2.2},
              .render = {.supersample = 2}};
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double reach = std::sqrt(seed + 0.5) / 10;
    const auto [sin, cos] = host::sinCosDegrees(kGoldenAngle * seed);
    const double wave = host::sinCosDegrees(130 * reach + 2 * kGoldenAngle * seed).cos;
    const double crest = 0.5 + 0.5 * wave;
    scene.nodes.push_back(
        {.position = glm::dvec3(reach * cos, 0.1 * std::sqrt(reach) * wave, reach * sin),
         .scale = 0.19,
         .field = {"sphere"},
         .color = glm::mix(glm::dvec3(0.01, 0.12, 0.4), glm::dvec3(1, 0.4, 0.06), crest * crest),
         .roughness = 0.3});
  }
  return scene;
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv, {.name = "crowd", .scene = sunflower()});
}
