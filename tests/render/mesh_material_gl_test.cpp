#include <gmock/gmock.h>

#include "render/mesh_models.hpp"

namespace farfield::test {
namespace {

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

}  // namespace
}  // namespace farfield::test
