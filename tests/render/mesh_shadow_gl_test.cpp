#include <gmock/gmock.h>

#include "mesh/shapes.hpp"
#include "render/mesh_models.hpp"
#include "support/dice.hpp"

namespace farfield::test {
namespace {

Scene inTheSun(std::vector<Node> nodes) {
  Scene scene = unlitScene(std::move(nodes));
  scene.sun = {.direction = {1, 1, 0}, .color = 1, .intensity = 1, .shadowSoftness = 0.2};
  for (Node& node : scene.nodes) node.roughness = 1;
  return scene;
}

/// From where to where along X a strip is in shadow.
glm::dvec2 shadowIn(const std::vector<Pixel>& strip) {
  glm::dvec2 span(kEndless, -kEndless);
  for (const Pixel& pixel : strip) {
    if (pixel.light.r > 0.5 * strip.front().light.r) continue;
    span = {std::min(span.x, pixel.position.x), std::max(span.y, pixel.position.x)};
  }
  return span;
}

TEST(MeshShadows, HaveTheirSilhouettesAndMoveWithThem) {
  const Node floor{.scale = 40, .mesh = {"plane"}};
  const Node field{.field = {"plane"}};
  const Number sliding(Curve{.keys = {{-1, 5}, {1, -1}}});
  const Node ball{.position = {sliding, 2, 0}, .mesh = {"sphere"}};
  const Node fieldBall{.position = {sliding, 2, 0}, .field = {"sphere"}};
  for (const auto& nodes : {std::vector{floor, ball}, {field, ball}, {floor, fieldBall}}) {
    const glm::dvec2 span = shadowIn(stripOf(withCommonKinds(inTheSun(nodes)), -2, 2));
    EXPECT_NEAR(span.x, -std::sqrt(0.5), 0.04);
    EXPECT_NEAR(span.y, std::sqrt(0.5), 0.04);
  }
  Scene scene = inTheSun({floor, ball});
  scene.camera = {.position = {0, 0.1, 0}, .fov = 1};
  EXPECT_EQ(pixelsOf(scene, {1, 1}, 0)[0].light.r, 0);
  EXPECT_GT(pixelsOf(scene, {1, 1}, 0.4)[0].light.r, 0.5);
  scene.nodes[1].mesh.shadows = false;
  EXPECT_GT(pixelsOf(scene, {1, 1}, 0)[0].light.r, 0.5);
}

TEST(MeshShadows, ReachTheFootOfWhatCastsThem) {
  // Each has an upright face at x = 0 that is 1 m tall.
  for (const char* name : {"cube", "wedge"}) {
    const Scene scene =
        inTheSun({{.scale = 40, .mesh = {"plane"}},
                  {.position = {0.5, 0.5, 0}, .rotation = {0, 90, 0}, .mesh = {name}}});
    const std::vector<Pixel> strip = stripOf(scene, -2, 0);
    EXPECT_NEAR(shadowIn(strip).x, -1, 0.04) << name;
    for (const Pixel& pixel : strip) {
      if (pixel.position.x < -0.95) continue;
      ASSERT_EQ(pixel.light.r, 0) << name << ' ' << pixel;
    }
  }
}

TEST(MeshShadows, LeaveNoAcne) {
  for (const char* name : {"sphere", "cube", "wedge", "capsule"}) {
    Scene scene = inTheSun({{.rotation = {20, 30, 40}, .scale = {1.7, 0.6, 1.1}, .mesh = {name}}});
    scene.sun.direction = {1, 0.8, 0.6};
    scene.sun.shadowSoftness = 3;
    const std::vector<Pixel> shadowed = pixelsOf(scene, {96, 96});
    scene.nodes[0].mesh.shadows = false;
    const std::vector<Pixel> plain = pixelsOf(scene, {96, 96});
    int checked = 0;
    for (std::size_t i = 0; i < plain.size(); ++i) {
      // A convex shape shades itself only where part of the sun has set.
      if (plain[i].light.r < 0.12) continue;
      ASSERT_EQ(shadowed[i].light, plain[i].light) << name << ' ' << plain[i];
      ++checked;
    }
    EXPECT_GT(checked, 200) << name;
  }
}

/// From inside a closed shape, towards the corner at its back.
Scene roomOf(const char* shape) {
  Scene scene = inTheSun({{.scale = 6, .mesh = {.name = shape, .doubleSided = true}}});
  scene.camera = {.position = {0.5, -1.5, 0.5}, .lookAt = {-1, -1.7, -3}, .fov = 90};
  return scene;
}

TEST(MeshShadows, KeepTheSunOutOfTheCornersOfARoom) {
  for (const char* shape : {"cube", "wedge"}) {
    Scene scene = roomOf(shape);
    scene.sun.direction = {-0.6, 0.7, 0.4};
    for (const Pixel& pixel : pixelsOf(scene, {200, 150})) {
      ASSERT_FALSE(pixel.isSky()) << shape << ' ' << pixel;
      ASSERT_EQ(pixel.light.r, 0) << shape << ' ' << pixel;
    }
  }
}

TEST(MeshShadows, KeepTheSunOutOfASolidThatTheNearPlaneCutsOpen) {
  Scene scene = inTheSun({{.scale = 3, .mesh = {.name = "cube", .doubleSided = true}}});
  scene.sun.direction = {0.2, 0.3, 1};
  EXPECT_GT(pixelsOf(scene, {8, 8})[0].light.r, 0.5);
  scene.camera.near = 3;
  for (const Pixel& pixel : pixelsOf(scene, {8, 8})) {
    ASSERT_FALSE(pixel.isSky()) << pixel;
    ASSERT_EQ(pixel.light.r, 0) << pixel;
  }
}

TEST(MeshShadows, OfSolidsAreTheSameAsIfEveryTriangleWereTried) {
  // One more triangle inside it changes nothing, but that it is no longer closed.
  const mesh::Primitive solid = mesh::sphere(24);
  mesh::Primitive open = solid;
  std::vector<std::uint32_t> indices(solid.indices.begin(), solid.indices.end());
  indices.insert(indices.end(), {40, 150, 260});
  open.indices = std::move(indices);

  const auto pileOf = [](const mesh::Primitive& shape) {
    Dice dice;
    std::vector<Node> nodes{{.position = {0, 0, -1}, .scale = {9, 9, 1}, .mesh = {"cube"}}};
    for (int i = 0; i < 30; ++i) {
      Node& node = nodes.emplace_back(nodeOf(shape));
      node.position = dice.triple(-0.9, 0.9);
      node.rotation = dice.triple(0, 360);
      node.scale = dice.triple(0.1, 0.7);
    }
    Scene scene = inTheSun(nodes);
    scene.sun.direction = {1, 0.6, 0.8};
    scene.sun.shadowSoftness = 12;
    scene.lights = {{.position = {-1.5, 0.3, 1.5}}};
    return pixelsOf(scene, {160, 160});
  };
  const std::vector<Pixel> culled = pileOf(solid);
  const std::vector<Pixel> tried = pileOf(open);
  for (std::size_t i = 0; i < tried.size(); ++i) {
    // The others are upsampled or not, by what their neighbours' rays nearly missed.
    if (tried[i].place.x % 2 != 0 || tried[i].place.y % 2 != 0) continue;
    ASSERT_NEAR(culled[i].light.r, tried[i].light.r, 0.01 * tried[i].light.r + 1e-3) << tried[i];
  }
}

TEST(MeshShadows, LetALampOnAWallLightTheRoom) {
  Scene scene = roomOf("wedge");
  scene.sun.intensity = 0;
  scene.lights = {{.position = {0, -1, -2.96}, .radius = 0.01}};
  const std::vector<Pixel> shadowed = pixelsOf(scene, {64, 48});
  scene.nodes[0].mesh.shadows = false;
  const std::vector<Pixel> plain = pixelsOf(scene, {64, 48});
  int checked = 0;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (plain[i].position.z < -2.3 || plain[i].light.r == 0) continue;
    ASSERT_TRUE(isNear(shadowed[i].light, plain[i].light)) << plain[i];
    ++checked;
  }
  EXPECT_GT(checked, 500);
}

/// A floor 40 m across and, in the same primitive, a roof 1 m above it with a slit from x = 1.
mesh::Primitive floorUnderSlit(float slit) {
  std::vector<glm::vec3> corners;
  for (const glm::vec3& sheet : {glm::vec3(-20, 20, 0), {-20, 1, 1}, {1 + slit, 20, 1}}) {
    const glm::vec3 a(sheet.x, sheet.z, -20);
    const glm::vec3 b(sheet.x, sheet.z, 20);
    const glm::vec3 across(sheet.y - sheet.x, 0, 0);
    corners.insert(corners.end(), {a, b, b + across, a, b + across, a + across});
  }
  return listOf(corners);
}

void expectLightFromZeroTo(const std::vector<Pixel>& strip, double end) {
  for (const Pixel& pixel : strip) {
    const double inside = std::min(pixel.position.x, end - pixel.position.x);
    // The penumbra is 7 mm wide, and lies outside the shadow.
    if (inside > -0.0005 && inside < 0.009) continue;
    ASSERT_NEAR(pixel.light.r, inside > 0 ? std::sqrt(0.5) : 0, 0.01) << pixel;
  }
}

TEST(MeshShadows, AreExactWithinOneLargePrimitive) {
  expectLightFromZeroTo(stripOf(inTheSun({nodeOf(floorUnderSlit(0.05))}), -0.1, 0.1), 0.05);
}

TEST(MeshShadows, FollowAMorphTarget) {
  mesh::Primitive room = floorUnderSlit(0);
  std::vector<glm::vec3> offsets(12);
  offsets.resize(18, {0.1, 0, 0});
  room.targets = {{.positions = offsets}};
  mesh::Model model = mesh::modelOf(room);
  model.nodes[0].weights = std::vector{0.7F};
  expectLightFromZeroTo(stripOf(inTheSun({nodeOf(model)}), -0.1, 0.1), 0.07);
}

TEST(MeshShadows, OfACrowdFallWhereRaysMeetItsBalls) {
  Dice dice;
  std::vector<Node> nodes{{.scale = 400, .mesh = {"plane"}, .color = 1}};
  for (int i = 0; i < 1500; ++i) {
    const double height = dice.between(1, 2);
    nodes.push_back({.position = {height + dice.between(-10, 10), height, dice.between(-2, 2)},
                     .rotation = dice.triple(0, 360),
                     .scale = dice.between(0.05, 0.15),
                     .mesh = {"sphere"}});
  }
  std::array<int, 2> checked{};
  for (const Pixel& pixel : stripOf(inTheSun(nodes), -10, 10)) {
    double gap = kEndless;
    for (const Node& ball : std::span(nodes).subspan(1)) {
      const glm::dvec3 aside =
          glm::cross(ball.position.at(0) - pixel.position, glm::normalize(glm::dvec3(1, 1, 0)));
      gap = std::min(gap, glm::length(aside) - ball.scale.x.at(0) / 2);
    }
    if (std::abs(gap) < 0.02) continue;
    ASSERT_NEAR(pixel.light.r, gap > 0 ? std::sqrt(0.5) : 0, 0.01) << pixel;
    ++checked[gap > 0 ? 1 : 0];
  }
  EXPECT_THAT(checked, testing::Each(testing::Gt(100)));
}

TEST(MeshShadows, FallThroughHolesAndGlass) {
  Image half({2, 1}, {255, 255, 255, 255});
  half.at(1, 0).a = 0;
  mesh::Material material{.baseColorMap = mesh::TextureMap{.sampler = {mesh::Wrap::Clamp}},
                          .alphaMode = mesh::AlphaMode::Mask};
  const auto stripUnder = [&](const mesh::Material& roofing) {
    Scene scene =
        inTheSun({{.scale = 40, .mesh = {"plane"}}, nodeOf(mesh::plane(), roofing, half)});
    scene.nodes[1].position = {1, 1, 0};
    return stripOf(scene, -1, 1);
  };
  EXPECT_TRUE(isNear({shadowIn(stripUnder(material)), 0}, {-0.5, 0, 0}, 0, 0.02));
  const std::vector<Pixel> tinted =
      stripUnder({.baseColor = {1, 1, 1, 0.5}, .alphaMode = mesh::AlphaMode::Blend});
  EXPECT_TRUE(isNear(tinted[1000].light, 0.5 * tinted[0].light));
}

TEST(MeshShadows, OccludeAsFieldsDo) {
  const auto stripBeside = [](const Node& floor, Node wall) {
    wall.position = {2, 1, 0};
    wall.scale = 4;
    Scene scene = withCommonKinds(unlitScene({floor, wall}));
    scene.sky = {"plain", {{"color", 1}}};
    scene.render.occlusion = 1;
    scene.render.occlusionRadius = 1000;
    return stripOf(scene, -1.01, -0.01);
  };
  const Node floor{.scale = 40, .mesh = {"plane"}};
  const std::vector<Pixel> fields = stripBeside({.field = {"plane"}}, {.field = {"box"}});
  ASSERT_LT(fields.back().light.r, 0.7 * fields.front().light.r);
  for (const auto& strip :
       {stripBeside(floor, {.mesh = {"cube"}}), stripBeside(floor, {.field = {"box"}}),
        stripBeside({.field = {"plane"}}, {.mesh = {"cube"}})}) {
    for (std::size_t i = 0; i < strip.size(); ++i) {
      ASSERT_TRUE(isNear(strip[i].light, fields[i].light, 0.02)) << strip[i];
    }
  }
}

}  // namespace
}  // namespace farfield::test
