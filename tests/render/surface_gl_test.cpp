// Depth and materials lie on the true surface, and rays that crawl or go far still find it.

#include <algorithm>

#include "render/sight.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;

TEST(TrueSurface, OfATiltedPlaneIsWhereTheRayMeetsIt) {
  Dice dice;
  for (int trial = 0; trial < 4; ++trial) {
    Scene scene = inTheDark("camera = { position = [0, 1.5, 0], look_at = [0, 1, -6] }");
    const double tilt = dice.between(-20, 20);
    scene.nodes.push_back({.rotation = {0, 0, tilt}, .field = {"plane"}});
    const dvec3 up(-std::sin(tilt * kDegree), std::cos(tilt * kDegree), 0);
    for (const Pixel& pixel : pixelsOf(scene, {64, 36})) {
      const double descent = -glm::dot(pixel.ray.direction, up);
      if (descent < 2 * pixel.spread) continue;
      ASSERT_NEAR(glm::dot(pixel.position, up), 0, 0.01 * pixel.radiusAt(pixel.distance)) << pixel;
    }
  }
}

TEST(TrueSurface, LetsAMeshShowJustAboveAFieldButNotJustUnder) {
  const std::vector<Node> grounds{
      {.field = {"plane"}},
      {.terrain = Terrain{.resolution = {17, 9, 17}, .halfExtent = {80, 4, 80}}}};
  for (const Node& ground : grounds) {
    for (const double lift : {0.02, -0.02}) {
      Scene scene = inTheDark("camera = { position = [0, 1.6, 0], look_at = [0, 0, -10] }");
      scene.nodes.push_back(ground);
      Node road{.position = {0, lift, -25}, .scale = {4, 1, 46}, .emission = {1, 0, 0}};
      road.mesh.name = "plane";
      scene.nodes.push_back(road);
      int farPixels = 0;
      for (const Pixel& pixel : pixelsOf(scene, {96, 160})) {
        const dvec3 p = pixel.along((lift - 1.6) / pixel.ray.direction.y);
        if (pixel.ray.direction.y >= 0 || std::abs(p.x) > 1.9 || p.z > -2.1 || p.z < -47) continue;
        ASSERT_EQ(pixel.light.r, lift > 0 ? 1 : 0) << pixel << " at " << p.z;
        farPixels += p.z < -25 ? 1 : 0;
      }
      EXPECT_GT(farPixels, 20);
    }
  }
}

// A pixel is some 150 km wide there.
TEST(TrueSurface, IsWhatAMaterialSeesOfAPlanetFromOrbit) {
  const ScratchFolder folder;
  Scene scene = inTheDark("camera = { position = [3e6, 0, 1.9e7] }");
  const std::string altitude = folder.write("altitude.glsl", R"(
    void material(inout Surface s) { s.emission = vec3(abs(length(s.position) - 6e6) / 1000.0, 1, 0); })");
  scene.nodes.push_back({.field = {"sphere", {{"radius", 6e6}}}, .material = {altitude}});
  int seen = 0;
  for (const Pixel& pixel : pixelsOf(scene, {120, 120})) {
    ASSERT_LT(pixel.light.r, 0.5) << pixel;
    seen += static_cast<int>(pixel.light.g);
  }
  EXPECT_GT(seen, 3000);
}

TEST(TrueSurface, OfAFlattenedShapeHasItsOutlineNormalAndLight) {
  for (const double blend : {0.0, 0.001}) {
    Scene scene = inTheDark("camera = { position = [0, 2, 2.5] }");
    scene.sun = {.direction = {0.6, 0.8, 0}, .color = 1, .intensity = 1};
    scene.nodes.push_back({.position = {0, -50, 0}, .field = {"sphere"}});
    scene.nodes.push_back(
        {.scale = {3, 0.005, 3}, .field = {"torus"}, .blend = blend, .color = 1, .roughness = 1});
    for (const Pixel& pixel : pixelsOf(scene, {80, 60})) {
      const double t = -2 / pixel.ray.direction.y;
      const double beyond = std::abs(glm::length(pixel.along(t)) - 1.125) - 0.375;
      if (std::abs(beyond) < 1.2 * pixel.radiusAt(t) / -pixel.ray.direction.y) continue;
      ASSERT_EQ(pixel.isSky(), beyond > 0) << pixel;
      if (pixel.isSky()) continue;
      ASSERT_NEAR(pixel.distance, t, 0.002) << pixel;
      ASSERT_TRUE(isNear(pixel.light, dvec3(0.8), 0.02)) << pixel << " blended by " << blend;
    }
  }
}

TEST(FarSurfaces, OfAFieldWithoutBoundsShowBesideNearOnes) {
  const ScratchFolder folder;
  const std::string both = folder.write("both.glsl", R"(
    uniform float far;
    float field(vec3 p) { return min(length(p) - 0.1, length(p + vec3(0, 0, 4.0 * far)) - far); })");
  for (const double far : {1e3, 1e5, 1e8}) {
    Scene scene = inTheDark("camera = { position = [0, 1, 0], look_at = [0, 1, -1] }");
    scene.nodes.push_back({.field = {both, {{"far", far}}}});
    EXPECT_NEAR(pixelsOf(scene, {15, 15})[7 * 15 + 7].distance, 3 * far, 1e-3 * far);
  }
}

/// Gentle waves with no bounds, so that no box ends a ray.
Scene overWaves(const ScratchFolder& folder) {
  Scene scene = inTheDark("");
  const std::string waves = folder.write(
      "waves.glsl",
      "float field(vec3 p) { return 0.9 * (p.y - 0.01 * sin(5.0 * p.x + 3.0 * p.z)); }");
  scene.nodes.push_back({.field = {waves}, .color = 1, .roughness = 1});
  return scene;
}

TEST(CrawlingRays, AlongEndlessGroundShowTheSkyAboveItAndTheGroundBelow) {
  const ScratchFolder folder;
  for (const double slope : {0.0, 0.001}) {
    Scene scene = overWaves(folder);
    scene.camera = {.position = {0, 0.5, 0},
                    .lookAt = {0, 0.5 - slope, -1},
                    .projection = Projection::Orthographic,
                    .height = 3};
    for (const Pixel& pixel : pixelsOf(scene, {4, 48})) {
      if (std::abs(pixel.ray.origin.y) < 0.1) continue;
      ASSERT_EQ(pixel.isSky(), slope == 0 && pixel.ray.origin.y > 0) << pixel;
    }
  }
}

TEST(CrawlingRays, TowardsALowSunAreLitUnlessSomethingStandsInTheWay) {
  const ScratchFolder folder;
  Scene scene = overWaves(folder);
  scene.camera = {.position = {0, 5, 0}, .up = {0, 0, -1}};
  scene.sun = {.direction = {1, 0.06, 0}, .color = 1, .intensity = 10, .shadowSoftness = 1};
  scene.nodes.push_back({.position = {30, 0, -10}, .field = {"box", {{"size", {1, 20, 20}}}}});
  const auto meanLight = [&](int steps, double side) {
    scene.render.steps = steps;
    double sum = 0;
    for (const Pixel& pixel : pixelsOf(scene, {40, 40})) {
      if (side * pixel.position.z > 1) sum += pixel.light.g;
    }
    return sum;
  };
  const double patient = meanLight(4096, 1);
  EXPECT_GT(patient, 100);
  for (const int steps : {256, 32}) {
    EXPECT_NEAR(meanLight(steps, 1), patient, 0.03 * patient) << steps;
    EXPECT_EQ(meanLight(steps, -1), 0) << steps;
  }
}

// The queries' rays are thin, take plain steps, and have thousands of them.
TEST(CrawlingRays, LoseNoSurfaceDownTheKleiniansAisles) {
  const Scene scene = parseScene(R"(
    camera = { position = [0, 0.5, 1], look_at = [-0.2, 0.45, -1], fov = 25 }
    node = [{ field = "kleinian" }])");
  const Extent size{64, 48};
  const std::vector<Pixel> pixels = pixelsOf(scene, size);
  std::vector<Ray> rays(pixels.size());
  std::ranges::transform(pixels, rays.begin(), &Pixel::ray);
  const auto hits = SceneQueries(scene).casts(rays);
  EXPECT_GT(std::ranges::count(hits, true, &std::optional<RayHit>::has_value), 1500);
  const Picture picture = Renderer(device(), {.fuseEffects = false})
                              .render(scene, {.size = size, .capturePasses = true});
  const Texels& touches = std::ranges::find(picture.passes, "hits", &PassOutput::resource)->texels;
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    const glm::ivec2 place = pixels[index].place;
    if (!hits[index]) continue;
    ASSERT_LT(touches.at(place.x, place.y).x, 1.01 * hits[index]->distance) << pixels[index];
  }
}

TEST(CrawlingRays, TowardsALampFindAWallOfTheSameField) {
  const ScratchFolder folder;
  Scene scene = inTheDark("light = [{ position = [-2, 0.6, 0], intensity = 50, range = 100 }]");
  scene.nodes.push_back({.field = {folder.write("yard.glsl", R"(
    float field(vec3 p) { return min(p.y, box(p, vec3(0.05, 3, 30))); })")}});
  EXPECT_GT(stripOf(scene, -1.5, -1)[0].light.g, 1);
  for (const Pixel& pixel : stripOf(scene, 1, 12)) ASSERT_EQ(pixel.light, dvec3(0)) << pixel;
}

// Its quotient is 0 once the divisor overflows.
TEST(FarSurfaces, AreNotMadeUpByAnEllipsoidWithoutBounds) {
  const ScratchFolder folder;
  const Scene scene{.camera = {.position = {0, 0, 3}},
                    .nodes = {{.field = {folder.write("egg.glsl", R"(
    float field(vec3 p) {
      const vec3 kRadii = vec3(0.5, 0.02, 0.3);
      float size = length(p / kRadii);
      return size * (size - 1.0) / length(p / (kRadii * kRadii));
    })")}}}};
  for (const Pixel& pixel : pixelsOf(scene, {48, 27})) {
    ASSERT_TRUE(pixel.isSky() || pixel.distance < 3.5) << pixel;
  }
}

TEST(FarSurfaces, AreNotLeftWhereAnEndlessCarvingEnds) {
  const Scene scene = inTheDark(R"(
    camera = { position = [0, -2, 0], look_at = [0, -2.3, -1] }
    node = [{ field = "plane" }, { field = "plane", position = [0, -0.5, 0], scale = 0.1, op = "subtract" }])");
  for (const Pixel& pixel : pixelsOf(scene, {16, 32})) {
    if (std::abs(pixel.ray.direction.y) < 0.05) continue;
    ASSERT_EQ(pixel.isSky(), pixel.ray.direction.y < 0) << pixel;
  }
}

TEST(InsideASolid, TheGroundIsCutOpenAndAMeshIsSunlit) {
  Scene ground = inTheDark(R"(
    camera = { position = [0, 1, 2], projection = "orthographic", height = 6 }
    node = [{ field = "plane", color = 1, roughness = 1 }])");
  ground.sun = {.direction = {0, 1, 2}, .color = 1, .intensity = 1};
  const Pixel lowest = pixelsOf(ground, {4, 24}).back();
  EXPECT_NEAR(lowest.distance, ground.camera.near.at(0), 1e-4);
  EXPECT_TRUE(isNear(lowest.light, dvec3(1)));

  Scene room = inTheDark(R"(
    camera = { position = [0, 0, 3] }
    node = [{ field = "box", scale = 9 }, { mesh = "cube", color = 1, roughness = 1 }])");
  room.sun = {.direction = {0, 0, 1}, .color = 1, .intensity = 1};
  EXPECT_TRUE(isNear(pixelsOf(room, {9, 9})[40].light, dvec3(1)));
}

}  // namespace
}  // namespace farfield::test
