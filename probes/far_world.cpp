// Meshes, fields, textures, lamps, fog and feedback give the same bits at any distance.

#include <cmath>

#include "farfield.hpp"

namespace {

using namespace farfield;

MeshUse stripedCube() {
  Image stripes({64, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      stripes.at(x, y) =
          (x + y) % 32 < 16 ? Rgba<std::uint8_t>{250, 190, 30} : Rgba<std::uint8_t>{40, 40, 50};
    }
  }
  mesh::Model model = mesh::modelOf(mesh::cube(), {.baseColorMap = mesh::TextureMap()});
  model.images.push_back(std::make_shared<const Image>(std::move(stripes)));
  return {.model = std::make_shared<const mesh::Model>(std::move(model))};
}

/// Every position is one that f64 holds exactly at 1e12. The ground and the fog stay at the origin
/// of the frame, and `at` is a whole number of their patterns' periods from there.
Scene courtyard(const glm::dvec3& at, const std::string& frame = "") {
  const auto place = [&](double x, double y, double z) { return at + glm::dvec3(x, y, z); };
  const Vector swing{Curve{{{0, at.x + 2}, {0.25, at.x + 0.5}}}, 1.75, at.z + 0.5};
  Scene scene{
      .camera = {.frame = frame, .position = place(1.5, 1.75, 4.5), .lookAt = place(0, 0.75, 0)},
      .sun = {.direction = {-0.7, 0.45, 0.4}},
      .fog = {.density = 0.035, .range = 40, .noise = 0.8, .noiseSize = 5000.0 / 2048},
      .lights = {{.frame = frame,
                  .position = place(1.75, 1, 1.5),
                  .color = {0.3, 0.7, 1},
                  .intensity = 2}},
      .nodes = {{.field = {"plane"},
                 .color = {0.7, 0.42, 0.28},
                 .material = {"triplanar", {{"size", 0.5}}}},
                {.position = place(-1.5, 1, -0.5),
                 .field = {"sphere", {{"radius", 1}}},
                 .color = {0.3, 0.55, 0.6},
                 .material = {"triplanar", {{"size", 0.25}}}},
                {.position = place(0.5, 0.5, 0.25), .rotation = {0, 25, 0}, .mesh = stripedCube()},
                {.position = swing, .scale = 0.25, .field = {"sphere"}, .emission = {9, 3, 1}}},
      .render = {.supersample = 2, .fps = 8},
      .post = {{.effect = {"echo", {{"decay", 0.001}}}}, {.effect = {"bloom"}}}};
  // The tiles repeat every 512 m, and the fog every 5,000.
  scene.nodes[0].position = {std::fmod(at.x, 512), 0, std::fmod(at.z, 512)};
  for (Node& node : scene.nodes) node.frame = frame;
  if (!frame.empty()) scene.frames = {{.name = frame, .offset = {1e21, -3e20, 7e20}}};
  return scene;
}

}  // namespace

int main(int argc, char** argv) {
  const char* near = "far_world.origin";
  return runProbe(argc, argv,
                  {.name = "far_world",
                   .size = Extent{224, 126},
                   .time = 0.25,
                   .shots = {{.name = "origin", .scene = courtyard({})},
                             {.name = "1e7", .scene = courtyard({1e7, 0, -1e7}), .sameAs = near},
                             {.name = "1e12", .scene = courtyard({-1e12, 0, 1e12}), .sameAs = near},
                             {.name = "1e21", .scene = courtyard({}, "far"), .sameAs = near}}});
}
