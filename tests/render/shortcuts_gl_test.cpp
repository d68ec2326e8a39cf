// Leaps, tiles and borrowed answers save work, and must lose nothing that a pixel can show.

#include <random>

#include "render/sight.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;

// Rays that skim the ground leap the furthest, and the wires are part of the same solid.
TEST(Shortcuts, LoseNoWireThinnerThanAPixel) {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  Scene scene = inTheDark("camera = { position = [0, 0.3, 0], look_at = [0, 0.3, -1], fov = 6 }");
  scene.nodes.push_back({.field = {"plane"}, .blend = 1e-4});
  std::vector<dvec3> wires;
  for (int index = 0; index < 12; ++index) {
    const double far = between(2, 20);
    wires.emplace_back(far * between(-0.3, 0.3), 0, -far);
    scene.nodes.push_back(
        {.position = wires.back(), .field = {"box", {{"size", {1e-4, 9, 1e-4}}}}, .blend = 1e-4});
  }
  int crossings = 0;
  for (const Pixel& pixel : pixelsOf(scene, {301, 45})) {
    const glm::dvec2 way(pixel.ray.direction.x, pixel.ray.direction.z);
    for (const dvec3& wire : wires) {
      const double t = glm::dot(way, {wire.x, wire.z}) / glm::dot(way, way);
      const dvec3 nearest = pixel.along(t);
      if (std::hypot(nearest.x - wire.x, nearest.z - wire.z) > 0.8 * pixel.radiusAt(t)) continue;
      // The foot of a wire merges with the ground.
      if (nearest.y < pixel.radiusAt(t)) continue;
      ASSERT_LE(pixel.distance, t + 2 * pixel.radiusAt(t)) << pixel;
      ++crossings;
    }
  }
  EXPECT_GT(crossings, 300);
}

// A roof shades the ground, and above it lie sunlit tiles of one pixel each. Some are on the sparse
// grid and some off it; none may lend to the ground or borrow from it.
TEST(Shortcuts, GiveALonePixelItsOwnShadow) {
  for (const Extent size : {Extent{15, 9}, Extent{16, 10}, Extent{1, 7}, Extent{7, 1}}) {
    Scene scene = inTheDark(R"(
      camera = { position = [0, 20, 0], up = [0, 0, -1], projection = "orthographic" }
      node = [{ field = "plane", color = 1, roughness = 1 },
              { field = "box", params.size = [100, 0.1, 100], position = [150, 3, 0] }])");
    scene.camera.height = size.height;
    scene.sun = {.direction = {50, 1, 0}, .color = 1, .intensity = 50, .shadowSoftness = 0.1};
    const auto hasTile = [](int x, int y) { return x % 3 == 0 && y % 3 == 0; };
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        if (!hasTile(x, y)) continue;
        // In steps down towards the sun, so that none shades another.
        const dvec3 place(x + 0.5 - size.width / 2.0, 15 - 0.2 * x, y + 0.5 - size.height / 2.0);
        scene.nodes.push_back(
            {.position = place, .field = {"box", {{"size", 0.4}}}, .color = 1, .roughness = 1});
      }
    }
    for (const Pixel& pixel : pixelsOf(scene, size)) {
      const bool isTile = hasTile(pixel.place.x, pixel.place.y);
      ASSERT_EQ(pixel.position.y > 10, isTile) << pixel;
      ASSERT_NEAR(pixel.light.g, isTile ? 1 : 0, 0.1) << pixel << " of " << size.width;
    }
  }
}

// Each post is a pixel wide, and every other one stands between the columns of the sparse grid.
TEST(Shortcuts, LoseNoShadowAsThinAsAPixel) {
  for (const bool ofMeshes : {false, true}) {
    Scene scene = inTheDark(R"(
      camera = { position = [0, 50, 0], up = [0, 0, -1], projection = "orthographic", height = 20 }
      node = [{ field = "plane", color = 1, roughness = 1 }])");
    scene.sun = {.direction = {0, 1, -1}, .color = 1, .intensity = 1, .shadowSoftness = 0.1};
    for (int x = 0; x < 60; x += 5) {
      Node post{.position = {x + 0.5 - 30, 20, -20}};
      if (ofMeshes) {
        post.mesh.name = "cube";
        post.scale = dvec3(1, 40, 1);
      } else {
        post.field = {"box", {{"size", {1, 40, 1}}}};
      }
      scene.nodes.push_back(post);
    }
    for (const Pixel& pixel : pixelsOf(scene, {60, 20})) {
      ASSERT_NEAR(pixel.light.g, pixel.place.x % 5 == 0 ? 0 : std::sqrt(0.5), 0.02) << pixel;
    }
  }
}

TEST(Shortcuts, FindTheNearerInnerSurfaceOfTwoSolidsThatTheNearPlaneCuts) {
  for (const double first : {1.0, -1.0}) {
    Scene scene = inTheDark(R"(
      camera = { position = [0, 0, 0], look_at = [0, 0, -1], projection = "orthographic", height = 4 }
      )");
    for (const double which : {first, -first}) {
      scene.nodes.push_back(
          {.position = {0.3 * which, 0, 0}, .field = {"sphere", {{"radius", 1.2 + 0.5 * which}}}});
    }
    for (const Pixel& pixel : pixelsOf(scene, {96, 96})) {
      const double squared =
          std::pow(pixel.ray.origin.x + 0.3, 2) + std::pow(pixel.ray.origin.y, 2);
      if (squared > 0.6 * 0.6) continue;
      ASSERT_NEAR(pixel.distance, std::sqrt(0.7 * 0.7 - squared), 0.06) << pixel;
    }
  }
}

}  // namespace
}  // namespace farfield::test
