// One flight from a bolt on the ground, through orbit, to the whole galaxy. The first picture holds
// things from 10 cm to 1e26 m away, fields and meshes by turns, each in front of the next.

#include <cmath>
#include <random>

#include "farfield.hpp"

namespace {

using namespace farfield;

constexpr double kPlanetRadius = 6.4e6;
constexpr double kNear = 0.01;
constexpr glm::dvec3 kEye(0, 0.04, 0.1);

struct Rung {
  double distance;
  glm::dvec3 color;
  bool isMesh;
};
constexpr Rung kRungs[] = {{1e7, {0.75, 0.7, 0.65}, true},
                           {1e12, {0.9, 0.3, 0.1}, false},
                           {1e18, {0.2, 0.5, 1}, true},
                           {1e22, {1, 0.8, 0.3}, false},
                           {1e26, {0.7, 0.25, 0.9}, true}};

glm::dvec3 wayTo(int rung) { return {0.13 * rung - 0.55, 0.2 + 0.025 * rung, -1}; }

void addStars(Scene& scene) {
  std::mt19937 random(1);
  const auto share = [&] { return static_cast<double>(random()) / 0x1p32; };
  const auto scatter = [&] { return share() + share() + share() - 1.5; };
  for (int star = 0; star < 4000; ++star) {
    const double out = share() * (star % 4 < 1 ? 0.25 : 1);
    const auto [sin, cos] = host::sinCosDegrees(180 * (star / 4 % 2) + 560 * out);
    const glm::dvec3 place =
        glm::dvec3(cos, 0, sin) * out +
        glm::dvec3{scatter(), 0.3 * scatter(), scatter()} * (0.12 - 0.04 * out);
    const glm::dvec3 color =
        glm::dvec3(1.3 - out, 0.75, 0.3 + 1.2 * out) * (0.5 + 14 * share() * share() * share());
    scene.nodes.push_back({.position = place * 4.7e20,
                           .scale = 1.4e9,
                           .field = {"sphere"},
                           .color = 0,
                           .emission = color});
  }
}

Scene galaxy() {
  Scene scene{.frames = {{.name = "sol", .offset = {2.5e20, 0, 0}},
                         {.name = "planet", .parent = "sol", .offset = {1.496e11, 0, -3.84e8}},
                         {.name = "ground", .parent = "planet", .offset = {0, kPlanetRadius, 0}}},
              .camera = {.waypoints = {{0, "ground", kEye, {0, kEye.y, 0}},
                                       {10, "planet", {-9e6, 1.1e7, 1.2e7}, {0, 2e6, 0}},
                                       {30, "", {0, 4.6e20, 6e20}, {0, -6e19, 0}}},
                         .near = kNear},
              .sun = {.direction = {0.8, 0.55, 0.6}, .color = {1, 0.95, 0.85}},
              .sky = {"plain", {{"color", {0.004, 0.005, 0.012}}}},
              .nodes = {{.frame = "planet",
                         .scale = 2 * kPlanetRadius,
                         .field = {"sphere"},
                         .color = {0.35, 0.55, 0.7},
                         .rim = {0.02, 0.06, 0.16},
                         .material = {"marble", {{"size", 0.3}, {"vein", {0.9, 0.8, 0.15}}}}},
                        {.frame = "ground",
                         .position = {0.035, 0.0125, 0},
                         .field = {"cylinder", {{"radius", 0.004}, {"height", 0.025}}},
                         .color = {0.8, 0.6, 0.3}}},
              .render = {.supersample = 2, .ambient = 6},
              .post = {{.effect = {"bloom", {{"amount", 1.2}, {"threshold", 0.5}}}}}};
  for (const double turn : {0, 60, 120}) {
    scene.nodes.push_back({.frame = "ground",
                           .position = {0.035, 0.028, 0},
                           .rotation = {0, turn + 10, 0},
                           .scale = {0.017321, 0.007, 0.01},
                           .mesh = {"cube"},
                           .color = {0.8, 0.6, 0.3}});
  }
  addStars(scene);
  return scene;
}

Scene ladder() {
  Scene scene = galaxy();
  scene.nodes[0].material = {"triplanar", {{"size", 0.02 / (2 * kPlanetRadius)}}};
  for (int index = 0; const Rung& rung : kRungs) {
    Node& ball = scene.nodes.emplace_back(Node{.frame = "ground",
                                               .position = kEye + wayTo(index++) * rung.distance,
                                               .scale = 0.2 * rung.distance,
                                               .color = rung.color});
    (rung.isMesh ? ball.mesh.name : ball.field.name) = "sphere";
  }
  return scene;
}

/// Where each ball overlaps the next, the nearer one shows.
bool isInOrder(const Picture& picture) {
  const double pixels = 108 / host::tanDegrees(27.5);
  for (int index = 0; const Rung& rung : kRungs) {
    const glm::dvec3 way = (wayTo(index) + wayTo(index + 1)) / 2.0;
    ++index;
    const double depth = picture.depth.at(static_cast<int>(192 + way.x * pixels),
                                          static_cast<int>(108 - way.y * pixels));
    if (!(std::abs(kNear / depth / rung.distance - 1) < 0.15)) return false;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv,
                  {.name = "galaxy",
                   .scene = galaxy(),
                   .shots = {{.name = "ground",
                              .scene = ladder(),
                              .expect = {{"nearer balls hide further ones", isInOrder}}},
                             {.name = "orbit", .time = 10},
                             {.name = "whole", .time = 30}}});
}
