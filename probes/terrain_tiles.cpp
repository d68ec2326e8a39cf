// An island of 64 abutting volumes, raised, dug and painted by strokes that cross their seams.

#include "farfield.hpp"

namespace {

using namespace farfield;

constexpr int kTilesAcross = 8;
constexpr double kTileSide = 4;

std::vector<Stroke> islandStrokes() {
  const glm::dvec3 rock(0.42, 0.16, 0.07);
  return {
      {.position = {-5, -1.5, -5}, .radius = 6.5, .blend = 4},
      {.position = {-5.5, 4, -5}, .radius = 3, .blend = 3, .color = rock},
      {.position = {8, -1, -7}, .radius = 4, .blend = 3},
      {.position = {7.5, 0.5, 5}, .radius = 3.6, .blend = 1.5, .color = rock},
      {.brush = Brush::Paint,
       .position = {-5.5, 7.5, -5},
       .radius = 2.8,
       .blend = 1.2,
       .color = glm::dvec3(1)},
      {.brush = Brush::Dig,
       .position = {-5.5, 7.6, -4.6},
       .radius = 1.7,
       .blend = 0.6,
       .color = glm::dvec3(1, 0.15, 0)},
      {.brush = Brush::Dig, .position = {8.5, 1.2, 7.6}, .radius = 2, .blend = 0.6},
      {.brush = Brush::Dig,
       .position = {-3, 7, 7},
       .radius = 8.2,
       .blend = 0.8,
       .color = glm::dvec3(0.8, 0.6, 0.25)},
      {.brush = Brush::Paint,
       .position = {-3, -1.5, 7},
       .radius = 3,
       .color = glm::dvec3(0, 0.25, 0.5)},
  };
}

Scene island() {
  Scene scene{.camera = {.position = {15, 17, 33}, .lookAt = {0, -2, 2}, .fov = 45},
              .sun = {.direction = {-0.7, 0.5, 0.4}}};
  for (int tile = 0; tile < kTilesAcross * kTilesAcross; ++tile) {
    const glm::ivec2 cell(tile % kTilesAcross, tile / kTilesAcross);
    const glm::dvec2 middle = (glm::dvec2(cell) - (kTilesAcross - 1) / 2.0) * kTileSide;
    const glm::dvec3 center(middle.x, 0, middle.y);
    Terrain terrain{.resolution = {17, 65, 17},
                    .halfExtent = {kTileSide / 2, 8, kTileSide / 2},
                    .color = {0.10, 0.36, 0.06},
                    .strokes = islandStrokes()};
    for (Stroke& stroke : terrain.strokes) stroke.position -= center;
    scene.nodes.push_back({.position = center, .terrain = terrain, .roughness = 0.9});
  }
  return scene;
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv, {.name = "terrain_tiles", .scene = island()});
}
