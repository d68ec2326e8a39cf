#pragma once

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

#include "render/renderer.hpp"
#include "scene/queries.hpp"
#include "scene/scene_file.hpp"
#include "support/device.hpp"

namespace farfield::test {

inline constexpr double kDegree = std::numbers::pi / 180;

/// Gives every scene of spheres, boxes and planes the same programs, which drivers then cache. A
/// leading subtraction has nothing to carve, so the picture stays as it is.
inline Scene withCommonKinds(Scene scene) {
  for (const char* kind : {"sphere", "box", "plane"}) {
    scene.nodes.insert(scene.nodes.begin(), {.field = {kind}, .op = Combine::Subtract});
  }
  return scene;
}

/// No sun, sky or occlusion: only the light that a test adds.
inline Scene inTheDark(std::string_view toml) {
  Scene scene = withCommonKinds(parseScene(toml));
  scene.sun.intensity = 0;
  scene.sky = {"plain", {{"color", 0}}};
  scene.render.occlusion = 0;
  return scene;
}

/// A rendered pixel, and the ray through its middle worked out in double precision.
struct Pixel {
  glm::ivec2 place{0};
  Ray ray;
  /// Half its height is `radius + spread * t` after `t` metres.
  double radius = 0;
  double spread = 0;
  /// How far the ray goes for each metre of depth.
  double slant = 1;

  glm::dvec3 light{0};
  glm::dvec3 normal{0};
  glm::dvec3 position{0};
  /// Along the ray, from the reversed depth; infinite for the sky.
  double distance = 0;

  bool isSky() const { return std::isinf(distance); }
  double radiusAt(double t) const { return radius + spread * t; }
  glm::dvec3 along(double t) const { return ray.origin + ray.direction * t; }
};

inline std::ostream& operator<<(std::ostream& out, const Pixel& pixel) {
  return out << "pixel " << pixel.place.x << ", " << pixel.place.y;
}

inline Picture pictureOf(const Scene& scene, Extent size, double time = 0) {
  return Renderer(device()).render(scene, {.size = size, .time = time, .keepLayers = true});
}

/// In rows from the top down.
inline std::vector<Pixel> pixelsOf(const Scene& scene, Extent size, double time = 0) {
  const Picture picture = pictureOf(scene, size, time);
  const Layers layers = picture.layers.value_or(Layers());
  const Camera& camera = scene.camera;
  const glm::dvec3 eye = camera.position.at(time);
  const glm::dvec3 forward = glm::normalize(camera.lookAt.at(time) - eye);
  const glm::dvec3 right = glm::normalize(glm::cross(forward, camera.up.at(time)));
  const glm::dvec3 up = glm::cross(right, forward);
  const bool isFlat = camera.projection == Projection::Orthographic;
  const double side = isFlat ? camera.height.at(time) / size.height : 0;
  const double angle = isFlat ? 0 : 2 * std::tan(camera.fov.at(time) * kDegree / 2) / size.height;

  std::vector<Pixel> pixels;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const glm::dvec3 aside =
          right * (x + 0.5 - size.width / 2.0) + up * (size.height / 2.0 - y - 0.5);
      const double slant = glm::length(forward + aside * angle);
      pixels.push_back({.place = {x, y},
                        .ray = {eye + aside * side, (forward + aside * angle) / slant},
                        .radius = side / 2,
                        .spread = angle / 2 / slant,
                        .slant = slant,
                        .light = layers.light.at(x, y),
                        .normal = layers.normals.at(x, y),
                        .position = eye + glm::dvec3(layers.positions.at(x, y)),
                        .distance = slant * camera.near.at(time) / picture.depth.at(x, y)});
    }
  }
  return pixels;
}

/// One row of very small pixels, looking down on the X axis from just above it.
inline std::vector<Pixel> stripOf(Scene scene, double fromX, double toX, double height = 0.1) {
  constexpr int kPixels = 2000;
  const double middle = (fromX + toX) / 2;
  scene.camera = {.position = {middle, height, 0},
                  .lookAt = {middle, 0, 0},
                  .up = {0, 0, -1},
                  .projection = Projection::Orthographic,
                  .height = (toX - fromX) / kPixels,
                  .near = height / 100};
  return pixelsOf(scene, {kPixels, 1});
}

/// By default, within what a few passes over 16-bit floats lose.
inline testing::AssertionResult isNear(const glm::dvec3& found, const glm::dvec3& expected,
                                       double share = 0.003, double floor = 1e-4) {
  if (glm::all(
          glm::lessThanEqual(glm::abs(found - expected), share * glm::abs(expected) + floor))) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << fmt::format("[{:.6}, {:.6}, {:.6}] should be [{:.6}, {:.6}, {:.6}]", found.x, found.y,
                        found.z, expected.x, expected.y, expected.z);
}

inline bool areIdentical(const Picture& a, const Picture& b) {
  return a.color == b.color && a.depth == b.depth && a.layers && b.layers &&
         a.layers->light.bytes == b.layers->light.bytes &&
         a.layers->normals.bytes == b.layers->normals.bytes &&
         a.layers->positions.bytes == b.layers->positions.bytes;
}

inline double ease(double x) {
  x = std::clamp(x, 0.0, 1.0);
  return x * x * (3 - 2 * x);
}

/// By the midpoint rule.
template <class Function>
double integral(double from, double to, int pieces, Function function) {
  double sum = 0;
  for (int i = 0; i < pieces; ++i) sum += function(from + (to - from) * (i + 0.5) / pieces);
  return sum * (to - from) / pieces;
}

}  // namespace farfield::test
