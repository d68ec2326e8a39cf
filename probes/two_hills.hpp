#pragma once

#include "farfield.hpp"

/// A green and a blue volume that overlap by ten metres, each with a dome, and a camera on them.
inline farfield::Scene twoHills(const glm::dvec3& origin) {
  const auto hill = [&](double x, const glm::dvec3& dome, const glm::dvec3& color) {
    return farfield::Node{
        .position = origin + glm::dvec3(x, 0, 0),
        .terrain = farfield::Terrain{.resolution = {96, 40, 96},
                                     .halfExtent = {12, 6, 12},
                                     .color = color,
                                     .strokes = {{.position = dome, .radius = 4}}},
        .blend = 0.6,
        .roughness = 0.9};
  };
  return {
      .camera = {.position = origin + glm::dvec3(7, 14, 28),
                 .lookAt = origin + glm::dvec3(7, 0, 0),
                 .fov = 55},
      .sun = {.direction = {0.4, 0.9, 0.45}},
      .nodes = {hill(0, {-5, 0.5, 0}, {0.10, 0.40, 0.05}), hill(14, {5, 1, 0}, {0.03, 0.17, 0.62})},
      .render = {.supersample = 2}};
}
