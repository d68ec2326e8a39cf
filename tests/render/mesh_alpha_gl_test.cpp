#include <gmock/gmock.h>

#include "render/mesh_models.hpp"

namespace farfield::test {
namespace {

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

}  // namespace
}  // namespace farfield::test
