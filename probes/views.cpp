// One scene, marched and shown in each of the other ways.

#include "farfield.hpp"

namespace {

using namespace farfield;

Scene sponge(const RenderSettings& render, Projection projection = Projection::Perspective) {
  return {
      .camera = {.position = {2.6, 1.5, 3.2}, .projection = projection, .fov = 42, .height = 3.4},
      .sun = {.direction = {-0.2, 0.7, 0.7}},
      .nodes = {{.field = {"menger", {{"iterations", 3}}}}},
      .render = render};
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(
      argc, argv,
      {.name = "views",
       .shots = {
           {.name = "full", .scene = sponge({})},
           {.name = "half", .scene = sponge({.downscale = 2}), .differentFrom = "views.full"},
           {.name = "quarter", .scene = sponge({.downscale = 4}), .differentFrom = "views.half"},
           {.name = "orthographic", .scene = sponge({}, Projection::Orthographic)},
           {.name = "steps", .scene = sponge({.steps = 48, .view = View::Steps})},
           {.name = "normals", .scene = sponge({.view = View::Normals})},
           {.name = "depth", .scene = sponge({.view = View::Depth})}}});
}
