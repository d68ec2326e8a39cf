#include <gmock/gmock.h>

#include "mesh/shapes.hpp"
#include "render/mesh_models.hpp"
#include "support/dice.hpp"
#include "support/errors.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;

struct Crossing {
  double distance = kEndless;
  glm::dvec3 color{0};
  /// Whether rounding could decide it otherwise.
  bool isDoubtful = false;
};

/// The nearest triangle beyond the near plane, by Cramer's rule in double precision.
Crossing crossingOf(const mesh::Primitive& soup, const Pixel& pixel, double near) {
  Crossing nearest;
  bool isDoubtful = false;
  for (std::size_t i = 0; i < soup.positions.size(); i += 3) {
    const glm::dvec3 a = soup.positions[i];
    const glm::dmat3 axes(glm::dvec3(soup.positions[i + 1]) - a,
                          glm::dvec3(soup.positions[i + 2]) - a, -pixel.ray.direction);
    const glm::dvec3 found = glm::inverse(axes) * (pixel.ray.origin - a);
    const glm::dvec3 weights(1 - found.x - found.y, found.x, found.y);
    const double inside =
        std::min({weights.x, weights.y, weights.z, found.z / pixel.slant / near - 1});
    isDoubtful = isDoubtful || std::abs(inside) < 0.004 ||
                 (inside > 0 && std::abs(found.z / nearest.distance - 1) < 1e-3);
    if (inside < 0 || found.z > nearest.distance) continue;
    nearest = {found.z, glm::dmat3(glm::dvec3(soup.colors[i]), glm::dvec3(soup.colors[i + 1]),
                                   glm::dvec3(soup.colors[i + 2])) *
                            weights};
  }
  nearest.isDoubtful = isDoubtful;
  return nearest;
}

/// From a fraction of a pixel to far larger than the view, many of them through the near plane.
mesh::Primitive soupOfTriangles() {
  Dice dice(5);
  std::vector<glm::vec3> positions;
  std::vector<glm::vec4> colors;
  for (int i = 0; i < 90; ++i) {
    const bool isHuge = i % 30 == 0;
    const glm::dvec3 middle = dice.triple(-2.5, 2.5) + glm::dvec3(0, 0, isHuge ? -6 : 0.5);
    for (int corner = 0; corner < 3; ++corner) {
      positions.emplace_back(middle +
                             dice.triple(-1, 1) * (isHuge ? 40 : (i % 3 == 0 ? 0.1 : 1.3)));
      colors.emplace_back(dice.triple(0, 1), 1);
    }
  }
  mesh::Primitive soup = listOf(positions);
  soup.colors = colors;
  return soup;
}

TEST(Meshes, MatchRaysCastInDoublePrecision) {
  const mesh::Primitive soup = soupOfTriangles();
  for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
    Scene scene = unlitScene({nodeOf(soup, unlit())});
    scene.camera = {.position = {0.2, 0.3, 3}, .projection = projection, .fov = 80, .near = 0.8};
    const std::vector<Pixel> pixels = pixelsOf(scene, {201, 141});
    int checked = 0;
    for (std::size_t i = 0; i < pixels.size(); i += 13) {
      const Pixel& pixel = pixels[i];
      const Crossing expected = crossingOf(soup, pixel, 0.8);
      if (expected.isDoubtful) continue;
      ASSERT_EQ(pixel.isSky(), expected.distance == kEndless) << pixel;
      if (pixel.isSky()) continue;
      ASSERT_NEAR(pixel.distance / expected.distance, 1, 1e-4) << pixel;
      ASSERT_TRUE(isNear(pixel.light, expected.color, 0.003, 1e-3)) << pixel;
      ++checked;
    }
    EXPECT_GT(checked, 1000);
  }
}

TEST(Meshes, LeaveNoCracks) {
  // From inside, with triangles larger and smaller than a pixel.
  for (const int segments : {12, 700}) {
    Scene scene = unlitScene({nodeOf(mesh::sphere(segments), unlit())});
    scene.camera = {.position = {0, 0, 0.2}, .lookAt = {0, 1, 0.2}, .fov = 140, .near = 0.001};
    for (const Pixel& pixel : pixelsOf(scene, {161, 161})) ASSERT_FALSE(pixel.isSky()) << pixel;
  }
  // Separate tiles, whose edges run through the centres of a row and a column of pixels.
  Scene scene = unlitScene({});
  const Node tile = nodeOf(mesh::plane(), unlit());
  for (int i = 0; i < 400; ++i) {
    scene.nodes.push_back(tile);
    scene.nodes.back().position = {(i % 20 - 9.5) * 0.3, 0, (std::floor(i / 20.0) - 9.5) * 0.3};
    scene.nodes.back().scale = 0.3;
  }
  scene.camera = {.position = {0, 2.1, 0.7}};
  for (const Pixel& pixel : pixelsOf(scene, {161, 161})) ASSERT_FALSE(pixel.isSky()) << pixel;
}

TEST(Meshes, InOnePlaneTheLaterShows) {
  Scene scene = unlitScene(
      {nodeOf(mesh::plane(7), unlit({1, 0, 0, 1})), nodeOf(mesh::plane(3), unlit({0, 1, 0, 1}))});
  scene.nodes[0].scale = 9;
  scene.nodes[1].scale = 8;
  scene.nodes[1].rotation = {0, 31, 0};
  scene.camera = {.position = {1, 2, 1.3}, .fov = 30};
  for (const glm::dvec3 color : {glm::dvec3(0, 1, 0), glm::dvec3(1, 0, 0)}) {
    for (const Pixel& pixel : pixelsOf(scene, {96, 64})) ASSERT_EQ(pixel.light, color) << pixel;
    std::swap(scene.nodes[0], scene.nodes[1]);
  }
}

TEST(Meshes, CutThroughFieldsPixelByPixel) {
  Scene scene = withCommonKinds(unlitScene({nodeOf(card(4), unlit({0, 1, 0, 1}))}));
  scene.nodes.push_back({.position = {0, 0, -0.3}, .field = {"sphere"}, .emission = {1, 0, 0}});
  for (const Pixel& pixel : pixelsOf(scene, {64, 64})) {
    const double fromAxis = glm::length(glm::dvec2(pixel.ray.origin));
    if (std::abs(fromAxis - 0.4) < 0.03) continue;
    const double height = fromAxis < 0.4 ? std::sqrt(0.25 - fromAxis * fromAxis) - 0.3 : 0;
    ASSERT_NEAR(pixel.position.z, height, fromAxis < 0.4 ? 0.03 : 1e-5) << pixel;
    ASSERT_EQ(pixel.light, fromAxis < 0.4 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0)) << pixel;
  }
}

TEST(Meshes, LookTheSameAtAnyDistanceAndSize) {
  const auto sceneAt = [](double offset, double size) {
    return Scene{.camera = {.position = {offset + size, size, 2 * size},
                            .lookAt = {offset, 0, 0},
                            .near = size / 16},
                 .sky = {"plain"},
                 .nodes = {{.position = {offset, 0, 0}, .scale = size, .mesh = {"stairs"}}}};
  };
  const Picture near = pictureOf(sceneAt(0, 1), {64, 48});
  EXPECT_FALSE(isFlat(near.color));
  EXPECT_TRUE(areIdentical(near, pictureOf(sceneAt(1e7, 1), {64, 48})));
  for (const double size : {0x1p60, 0x1p-30}) {
    const Picture other = pictureOf(sceneAt(0, size), {64, 48});
    EXPECT_EQ(other.depth, near.depth) << size;
    EXPECT_EQ(other.color, near.color) << size;
  }
}

TEST(Meshes, ShowOnlyTheirFrontsUnlessDoubleSided) {
  const auto middleOf = [](bool doubleSided, const glm::dvec3& scale) {
    mesh::Model model = mesh::modelOf(card(), {.doubleSided = doubleSided});
    model.nodes[0].placement.scale = scale;
    return pixelsOf(unlitScene({nodeOf(std::move(model))}), {1, 1})[0];
  };
  // A mirror in X leaves it facing the eye, and one in Z turns it away.
  EXPECT_TRUE(middleOf(false, {1, 1, -1}).isSky());
  EXPECT_TRUE(middleOf(false, {-1, 1, -1}).isSky());
  for (const Pixel& pixel : {middleOf(false, {1, 1, 1}), middleOf(false, {-1, 1, 1}),
                             middleOf(true, {1, 1, -1}), middleOf(true, {-1, 1, -1})}) {
    EXPECT_TRUE(isNear(pixel.normal, {0, 0, 1}));
  }
}

TEST(Meshes, NormalsFollowAnUnevenScale) {
  const glm::dvec3 scale(1.8, 0.7, 1);
  const Scene scene = unlitScene({{.scale = scale, .mesh = {.name = "sphere", .detail = 128}}});
  for (const Pixel& pixel : pixelsOf(scene, {48, 48})) {
    if (pixel.isSky()) continue;
    ASSERT_TRUE(isNear(pixel.normal, glm::normalize(pixel.position / (scale * scale)), 0, 0.004))
        << pixel;
  }
}

TEST(Meshes, DrawLinesAndPoints) {
  mesh::Primitive line = listOf({{-0.5, 0, 0}, {0.5, 0, 0}}, mesh::Topology::Lines);
  mesh::Primitive point = listOf({{0, 0.4, 0}}, mesh::Topology::Points);
  // Pixels are a tenth of a metre, and the middle one is on the axis.
  Scene scene = unlitScene({nodeOf(line), nodeOf(point)});
  scene.camera.height = 2.1;
  scene.nodes[0].scale = 0.98;
  for (const Pixel& pixel : pixelsOf(scene, {21, 21})) {
    const glm::ivec2 at = pixel.place - 10;
    const bool isDrawn =
        (at.y == 0 && std::abs(at.x) <= 5) || (std::abs(at.x) <= 1 && std::abs(at.y + 4) <= 1);
    ASSERT_EQ(pixel.light, glm::dvec3(isDrawn ? 1 : 0)) << pixel;
  }
}

double decodeSrgb(int byte) {
  const double x = byte / 255.0;
  return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
}

/// As the OpenGL specification has it.
int wrapped(int texel, int size, mesh::Wrap wrap) {
  if (wrap == mesh::Wrap::Clamp) return std::clamp(texel, 0, size - 1);
  const int twice = (texel % (2 * size) + 2 * size) % (2 * size);
  return wrap == mesh::Wrap::Repeat || twice < size ? twice % size : 2 * size - 1 - twice;
}

TEST(MeshTextures, WrapFilterAndTransform) {
  Image image({3, 5});
  for (int i = 0; i < 15; ++i) image.pixels()[i].r = static_cast<std::uint8_t>(i * 97 + 9);
  mesh::Primitive shape = card(2);
  std::swap(shape.uvs[0], shape.uvs[1]);
  const glm::mat3x2 imageFromUv({2.9, 0.4}, {-0.3, 2.3}, {-1.1, -0.9});
  using enum mesh::Wrap;
  for (const auto& [u, v] : {std::pair(Repeat, Clamp), {Clamp, Mirror}, {Mirror, Repeat}}) {
    for (const mesh::Filter filter : {mesh::Filter::Nearest, mesh::Filter::Linear}) {
      mesh::Material material = unlit();
      material.baseColorMap = {0, 1, imageFromUv, {u, v, filter}};
      for (const Pixel& pixel : pixelsOf(unlitScene({nodeOf(shape, material, image)}), {31, 31})) {
        const glm::dvec3 uv(0.5 + pixel.ray.origin.x / 2, 0.5 - pixel.ray.origin.y / 2, 1);
        const glm::dvec2 at = glm::dmat3x2(imageFromUv) * uv * glm::dvec2(3, 5) - 0.5;
        glm::dvec2 share = glm::fract(at);
        if (filter == mesh::Filter::Nearest) {
          if (std::min(std::abs(share.x - 0.5), std::abs(share.y - 0.5)) < 1e-4) continue;
          share = glm::round(share);
        }
        double expected = 0;
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
          const glm::ivec2 texel = glm::ivec2(glm::floor(at)) + corner;
          const glm::dvec2 weight = 1.0 - glm::abs(share - glm::dvec2(corner));
          expected += weight.x * weight.y *
                      decodeSrgb(image.at(wrapped(texel.x, 3, u), wrapped(texel.y, 5, v)).r);
        }
        ASSERT_TRUE(isNear(pixel.light, {expected, 0, 0})) << pixel;
      }
    }
  }
}

TEST(MeshTextures, FineDetailAveragesAsLight) {
  // Stripes two texels wide survive in level 1, and are gone in level 2.
  Image stripes({64, 64});
  for (int i = 0; i < 64 * 64; ++i) stripes.pixels()[i].r = i % 4 < 2 ? 255 : 0;
  mesh::Material material = unlit();
  material.baseColorMap = mesh::TextureMap{};
  const auto redsAt = [&](int side) {
    std::vector<double> reds;
    for (const Pixel& pixel :
         pixelsOf(unlitScene({nodeOf(card(2), material, stripes)}), {side, side})) {
      reds.push_back(pixel.light.r);
    }
    return reds;
  };
  EXPECT_NEAR(redsAt(32)[0], 1, 0.01);
  EXPECT_NEAR(redsAt(32)[1], 0, 0.01);
  for (const int side : {15, 13, 9}) {
    EXPECT_THAT(redsAt(side), testing::Each(testing::DoubleNear(0.5, 0.005))) << side;
  }
  // Between them: the first pixel is 1/6 of a texel of level 1 from a stripe's middle.
  const double coarse = std::log2(64.0 / 24) - 1;
  EXPECT_NEAR(redsAt(24)[0], (1 - coarse) * 5 / 6 + coarse / 2, 0.005);
  material.baseColorMap->sampler.mipmap.reset();
  EXPECT_GT(std::ranges::max(redsAt(13)), 0.99);
}

TEST(MeshTextures, NormalMapsTiltTowardsTheImagesRightAndTop) {
  const Image tilted({1, 1}, {191, 223, 218});
  const glm::dvec3 bump = glm::dvec3(191, 223, 218) / 127.5 - 1.0;
  mesh::Material material{.normalMap = mesh::TextureMap{}, .normalScale = 0.5};
  const auto normalOf = [&](const mesh::Primitive& shape) {
    return pixelsOf(unlitScene({nodeOf(shape, material, tilted)}), {1, 1})[0].normal;
  };
  const auto expected = [&](double x, double y) {
    return glm::normalize(glm::dvec3(x / 2, y / 2, bump.z));
  };
  mesh::Primitive shape = card();
  EXPECT_TRUE(isNear(normalOf(shape), expected(bump.x, bump.y)));
  material.normalMap->imageFromUv = glm::mat3x2({-1, 0}, {0, 1}, {0, 0});
  EXPECT_TRUE(isNear(normalOf(shape), expected(-bump.x, bump.y)));
  shape.tangents = std::vector<glm::vec4>(4, {0, 1, 0, -1});
  EXPECT_TRUE(isNear(normalOf(shape), expected(bump.y, bump.x)));
}

TEST(Meshes, OfPolishedMetalMirrorTheSky) {
  for (const double tilt : {10.0, -10.0}) {
    Scene scene = unlitScene({nodeOf(card(), {.metallic = 1, .roughness = 0})});
    scene.sky = {"studio"};
    scene.nodes[0].rotation = {-tilt, 0, 0};
    const glm::dvec3 mirrored = pixelsOf(scene, {1, 1})[0].light;
    scene.render.ambient = 0.5;
    EXPECT_TRUE(isNear(pixelsOf(scene, {1, 1})[0].light, 0.5 * mirrored)) << tilt;
    scene.camera.lookAt = {0, std::tan(2 * tilt * kDegree), 5};
    // A tenth of it is matt.
    EXPECT_TRUE(isNear(mirrored, pixelsOf(scene, {1, 1})[0].light, 0, 0.04)) << tilt;
  }
}

TEST(MeshTextures, EmissionOcclusionAndMetal) {
  const Image image({1, 1}, {51, 102, 255});
  const auto lightOf = [&](const mesh::Material& material, double sky, double sun = 0) {
    Scene scene = unlitScene({nodeOf(card(), material, image)});
    scene.sky = {"plain", {{"color", sky}}};
    scene.sun.intensity = sun;
    return pixelsOf(scene, {1, 1})[0].light;
  };
  const mesh::TextureMap map;
  EXPECT_TRUE(
      isNear(lightOf({.emission = {1, 0.5, 1}, .emissionStrength = 4, .emissionMap = map}, 0),
             {4 * decodeSrgb(51), 2 * decodeSrgb(102), 4}));
  // Too dark for light to bounce about in a crease.
  const glm::vec4 dark(0.01, 0.01, 0.01, 1);
  EXPECT_TRUE(isNear(lightOf({.baseColor = dark, .occlusionMap = map, .occlusionStrength = 0.5}, 9),
                     0.6 * lightOf({.baseColor = dark}, 9), 0.01));
  const glm::vec4 gold(1, 0.6, 0.1, 1);
  const glm::dvec3 metal = lightOf({.baseColor = gold, .metallic = 0.8, .roughness = 0.4}, 1, 1);
  EXPECT_TRUE(isNear(
      lightOf({.baseColor = gold, .metallic = 0.8, .metallicRoughnessMap = map}, 1, 1), metal));
  EXPECT_FALSE(isNear(lightOf({.baseColor = gold, .roughness = 0.4}, 1, 1), metal, 0.02));
}

TEST(MeshAlpha, AMaskShowsWhatIsBehindIt) {
  mesh::Primitive fading = card(2);
  std::vector<glm::vec4> colors;
  for (const glm::vec3& position : fading.positions)
    colors.emplace_back(1, 1, 1, position.x / 2 + 0.5);
  fading.colors = colors;
  mesh::Material material = unlit({1, 0, 0, 0.5}, mesh::AlphaMode::Mask);
  material.alphaCutoff = 0.3;
  Scene scene = unlitScene({nodeOf(fading, material), nodeOf(card(2), unlit({0, 1, 0, 0}))});
  scene.nodes[1].position = {0, 0, -1};
  for (const Pixel& pixel : pixelsOf(scene, {20, 20})) {
    const bool isKept = pixel.ray.origin.x > 0.2;
    ASSERT_EQ(pixel.light, isKept ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0)) << pixel;
    ASSERT_NEAR(pixel.position.z, isKept ? 0 : -1, 1e-5) << pixel;
  }
}

TEST(MeshAlpha, BlendsInOrderWithFieldsAndFog) {
  // They are in no order, two of them cross, and the last is inside the field.
  const std::array<double, 7> depths{0.5, 2, -0.2, 1.2, 0.9, 0.1, -1.5};
  const auto slopeOf = [](int i) { return i == 4 ? 0.75 : 0.0; };
  const auto colorOf = [](int i) { return glm::dvec4(i & 1, i >> 1 & 1, i >> 2, 0.2 + 0.08 * i); };
  Scene scene = withCommonKinds(unlitScene({}));
  scene.nodes.push_back({.position = {0, 0, -6}, .scale = 10, .field = {"box"}, .emission = 2});
  for (int i = 0; i < std::ssize(depths); ++i) {
    // Edges and corners of its cells fall on the centres of pixels, and must be drawn just once.
    scene.nodes.push_back(nodeOf(card(4, 8), unlit(colorOf(i), mesh::AlphaMode::Blend)));
    scene.nodes.back().position = {0.0625, 0.0625, depths[i]};
    scene.nodes.back().rotation = {0, -std::atan(slopeOf(i)) / kDegree, 0};
  }
  scene.fog = {.density = 0.2, .color = 0};
  for (const Pixel& pixel : pixelsOf(scene, {16, 16})) {
    const auto heightOf = [&](int i) {
      return depths[i] + slopeOf(i) * (pixel.ray.origin.x - 0.0625);
    };
    const auto dimmed = [](const glm::dvec3& light, double z) {
      return light * std::exp(-0.2 * (4 - z));
    };
    std::array order{0, 1, 2, 3, 4, 5};
    std::ranges::sort(order, {}, heightOf);
    glm::dvec3 expected = dimmed(glm::dvec3(2), -1 + pixel.radius);
    for (const int i : order)
      expected = glm::mix(expected, dimmed(colorOf(i), heightOf(i)), colorOf(i).a);
    ASSERT_TRUE(isNear(pixel.light, expected, 0.006)) << pixel;
  }
  scene.fog = {};
  scene.render.blendLayers = 1;
  EXPECT_TRUE(isNear(pixelsOf(scene, {1, 1})[0].light,
                     glm::mix(glm::dvec3(2), glm::dvec3(colorOf(1)), colorOf(1).a)));
}

/// Only a sharp sun, whose rays lean at 45 degrees towards -X.
TEST(Meshes, WearTheSameMaterialsAsFields) {
  Node node{.rotation = {0, 0, 30}, .scale = 4, .color = {0.9, 0.5, 0.2}, .material = {"marble"}};
  const auto pixelsWith = [&](const Node& shown) {
    Scene scene = unlitScene({shown});
    scene.sky = {"plain", {{"color", 1}}};
    scene.camera.height = 0.05;
    return pixelsOf(scene, {64, 64});
  };
  node.material.params = {{"size", 0.02}};
  node.field = {"box"};
  const std::vector<Pixel> field = pixelsWith(node);
  node.field = {};
  node.mesh = {"cube"};
  const std::vector<Pixel> cube = pixelsWith(node);
  double least = kEndless;
  for (std::size_t i = 0; i < cube.size(); ++i) {
    // A field's hit lies half a pixel above it.
    ASSERT_TRUE(isNear(cube[i].light, field[i].light, 0, 0.08)) << cube[i];
    least = std::min(least, cube[i].light.r);
  }
  EXPECT_LT(least, 0.5) << "there is no vein in view";
}

TEST(Meshes, BringTheirLightsAndCameras) {
  mesh::Model model = mesh::modelOf(card(4));
  model.nodes.push_back(
      {.placement = {.translation = {0.3, 0, 1.5}},
       .light = mesh::Light{mesh::LightType::Spot, {1, 0.5, 0.25}, 683 * 3, 9, 10, 20}});
  model.nodes.push_back(
      {.placement = {.translation = {0.1, 0.2, 3}}, .camera = mesh::Camera{.fov = 40}});
  Scene own = unlitScene({nodeOf(std::move(model))});
  own.nodes[0].name = own.camera.node = "stage";
  own.nodes[0].position = {5, 0, 0};

  Scene written = unlitScene({nodeOf(card(4))});
  written.camera = {.position = {0.1, 0.2, 3}, .lookAt = {0.1, 0.2, 0}, .fov = 40};
  written.lights = {{.type = LightType::Spot,
                     .position = {0.3, 0, 1.5},
                     .direction = {0, 0, -1},
                     .color = {1, 0.5, 0.25},
                     .intensity = 3,
                     .range = 9,
                     .angle = 40,
                     .edge = 0.5}};
  const std::vector<Pixel> expected = pixelsOf(written, {32, 32});
  const std::vector<Pixel> found = pixelsOf(own, {32, 32});
  EXPECT_GT(expected[16 * 32 + 16].light.r, 1);
  for (std::size_t i = 0; i < found.size(); ++i)
    ASSERT_TRUE(isNear(found[i].light, expected[i].light)) << found[i];

  own.camera.name = "crane";
  EXPECT_THAT(errorOf([&] { pictureOf(own, {1, 1}); }), HasSubstr("no camera 'crane'"));
}

TEST(Meshes, AreAnimatedByTime) {
  mesh::Primitive shape = card(2);
  shape.targets = {{.positions = std::vector<glm::vec3>(4, {0, 0, 0.5})}};
  mesh::Model model = mesh::modelOf(shape);
  model.nodes[0].weights = std::vector{0.F};
  const std::vector times{0.F, 2.F};
  model.animations = {
      {.channels = {{.times = times, .values = std::vector<float>{0, 0, 0, 0, 0, 1}},
                    {.property = mesh::Property::Weights,
                     .times = times,
                     .values = std::vector{0.F, 1.F}}},
       .duration = 2}};
  Scene scene = unlitScene({nodeOf(std::move(model))});
  EXPECT_NEAR(pixelsOf(scene, {1, 1}, 0.5)[0].position.z, 0.375, 1e-5);
  EXPECT_NEAR(pixelsOf(scene, {1, 1}, 3)[0].position.z, 0.75, 1e-5);
  scene.nodes[0].mesh.time = 0.25;
  EXPECT_NEAR(pixelsOf(scene, {1, 1}, 3)[0].position.z, 0.1875, 1e-5);
}

TEST(Meshes, AreUploadedOnceAndDoNotDependOnEarlierFrames) {
  Scene scene{.sky = {"plain"}};
  for (int i = 0; i < 10'000; ++i) {
    scene.nodes.push_back({.position = {i % 100 - 50.0, 0, 3 - std::floor(i / 100.0)},
                           .scale = 0.6,
                           .mesh = {i % 2 ? "cube" : "wedge"}});
  }
  scene.nodes.push_back({.position = {0, 1, 0}, .mesh = {.name = "sphere", .detail = 600}});
  const Shot shot{.size = {64, 36}, .keepLayers = true};
  Renderer renderer(device(), {.poisonTransients = true});
  // This fills the pools with other things, and makes them grow.
  renderer.render({.sky = {"plain"}, .nodes = {{.mesh = {"capsule"}}, {.mesh = {"stairs"}}}}, shot);
  const Picture first = renderer.render(scene, shot);
  EXPECT_TRUE(areIdentical(first, pictureOf(scene, shot.size)));

  scene.camera.lookAt = {0, 1, 9};
  renderer.render(scene, shot);
  scene.camera.lookAt = {};
  const gl::Counters before = device().counters();
  EXPECT_TRUE(areIdentical(first, renderer.render(scene, shot)));
  const gl::Counters& after = device().counters();
  EXPECT_EQ(after.allocations, before.allocations);
  EXPECT_EQ(after.compiles, before.compiles);
  // The sphere alone is more than this.
  EXPECT_LT(after.textureBytesUploaded - before.textureBytesUploaded,
            300 * std::ssize(scene.nodes));
}

}  // namespace
}  // namespace farfield::test
