// What saves time on meshes must change no bit of a picture.
#include <gmock/gmock.h>

#include "render/mesh_models.hpp"
#include "support/dice.hpp"

namespace farfield::test {
namespace {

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

bool ran(const Picture& picture, std::string_view pass) {
  return std::ranges::count(picture.passes, pass, &PassOutput::pass) > 0;
}

/// Shapes of every sort of material, with nothing to cast a shadow.
Scene unshadowedScene(Dice& dice) {
  Image noise({8, 8});
  for (Rgba8& texel : noise.pixels()) texel = std::bit_cast<Rgba8>(dice.below(1 << 30) * 3U);
  const mesh::TextureMap map;
  const std::vector<mesh::Material> materials{
      {.metallic = 1, .roughness = 0.15, .normalMap = map},
      {.baseColorMap = map, .occlusionMap = map, .alphaMode = mesh::AlphaMode::Mask},
      {.emission = {1e-5, 3e4, 0.3}, .metallicRoughnessMap = map},
      unlit({0.3, 0.6, 0.9, 1})};
  Scene scene;
  for (int i = 0; i < 24; ++i) {
    Node node = nodeOf(i % 3 == 0 ? mesh::cube() : mesh::sphere(12), materials[i % 4], noise);
    node.position = dice.triple(-2, 2);
    node.rotation = dice.triple(0, 360);
    node.color = dice.triple(0, 1);
    node.rim = dice.triple(0, 0.5);
    node.mesh.shadows = false;
    if (i % 5 == 0) node.material = {"marble"};
    scene.nodes.push_back(node);
  }
  return scene;
}

TEST(Meshes, LitAtOnceAreAsIfTheirSurfacesWereStored) {
  struct Case {
    bool isAtOnce;
    void (*change)(Scene&);
  };
  const std::vector<Case> cases{
      {true, [](Scene&) {}},
      {true, [](Scene& scene) { scene.sun.intensity = 0; }},
      {true, [](Scene& scene) { scene.sun.intensity = 0, scene.lights = {{}}; }},
      {true, [](Scene& scene) { scene.render = {.exposure = 0.3, .toneMap = ToneMap::Aces}; }},
      {true, [](Scene& scene) { scene.render.supersample = 2; }},
      {true, [](Scene& scene) { scene.render.downscale = 2; }},
      {true, [](Scene& scene) { scene.post = {{{"transport", {{"relief", 5}}}}}; }},
      {false, [](Scene& scene) { scene.render.view = View::Normals; }},
      {false, [](Scene& scene) { scene.lights = {{}}; }},
      {false, [](Scene& scene) { scene.fog.density = 0.1; }},
      {false,
       [](Scene& scene) {
         scene.nodes.push_back(nodeOf(card(), unlit(glm::vec4(0.5), mesh::AlphaMode::Blend))),
             scene.nodes.back().mesh.shadows = false;
       }},
      {false, [](Scene& scene) { scene.nodes[1].mesh.shadows = true, scene.render.occlusion = 0; }},
      {false,
       [](Scene& scene) { scene.nodes[1].mesh.shadows = true, scene.sun.shadowStrength = 0; }},
      {true, [](Scene& scene) {
         scene.nodes[1].mesh.shadows = true, scene.sun.shadowStrength = scene.render.occlusion = 0;
       }}};
  Dice dice;
  const Shot shot{.size = {96, 64}, .capturePasses = true, .keepLayers = true};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(i);
    Scene scene = unshadowedScene(dice);
    cases[i].change(scene);
    const Picture usual = Renderer(device(), {.poisonTransients = true}).render(scene, shot);
    const Picture stored = Renderer(device(), {.fuseEffects = false}).render(scene, shot);
    EXPECT_EQ(ran(usual, "mesh_lit"), cases[i].isAtOnce);
    EXPECT_FALSE(ran(stored, "mesh_lit"));
    EXPECT_NE(ran(usual, "mesh_gbuffer"), cases[i].isAtOnce);
    EXPECT_TRUE(areIdentical(usual, stored));
    // With nothing to occlude, borrowing between samples could only round a 1 down.
    EXPECT_FALSE(cases[i].isAtOnce && ran(stored, "mesh_occlusion"));
    // Without layers, it may keep no normals, and present the picture too.
    const Picture bare =
        Renderer(device()).render(scene, {.size = shot.size, .capturePasses = true});
    const bool changesTheLight =
        scene.render.supersample > 1 || scene.render.downscale > 1 || !scene.post.empty();
    EXPECT_EQ(bare.passes.back().pass == "mesh_lit", cases[i].isAtOnce && !changesTheLight);
    EXPECT_EQ(bare.color, stored.color);
    EXPECT_EQ(bare.depth, stored.depth);
  }
}

TEST(Meshes, ShareNothingThatTellsThemApart) {
  Dice dice;
  const std::array shapes{nodeOf(mesh::cube()), nodeOf(mesh::sphere(8)), nodeOf(mesh::wedge())};
  Scene shared{.camera = {.position = {0, 0, 12}}};
  for (int i = 0; i < 700; ++i) {
    Node& node = shared.nodes.emplace_back(shapes[dice.below(3)]);
    node.position = dice.triple(-5, 5);
    // Some are too small to be drawn, and others may still share with them.
    node.scale = dice.below(6) == 0 ? 1e-35 : 0.8;
    if (dice.below(4) == 0) node.color = {1, 0, 0};
    if (dice.below(8) == 0) node.emission = {0, 1, 0};
    if (dice.below(8) == 0) node.rim = {0, 0, 3};
    if (dice.below(8) == 0) node.roughness = 0.1;
    if (dice.below(3) == 0) node.material = {"checker", {{"size", dice.below(2) == 0 ? 0.2 : 0.4}}};
    node.mesh.shadows = false;
  }
  Scene separate = shared;
  for (Node& node : separate.nodes)
    node.mesh.model = std::make_shared<const mesh::Model>(*node.mesh.model);
  EXPECT_TRUE(areIdentical(pictureOf(shared, {128, 128}), pictureOf(separate, {128, 128})));
}

TEST(Meshes, ThatAreClosedLookTheSameWithoutTheirBacks) {
  Dice dice;
  for (int trial = 0; trial < 8; ++trial) {
    mesh::Model model = mesh::modelOf(mesh::sphere(150));
    model.nodes[0].placement.scale = dice.triple(0.7, 2) * glm::dvec3(trial % 4 < 2 ? 1 : -1, 1, 1);
    Scene scene = unlitScene({nodeOf(std::move(model))});
    scene.nodes[0].rotation = dice.triple(0, 360);
    scene.nodes[0].mesh.shadows = false;
    if (trial % 2 == 0) scene.camera = {.position = 1.5 * dice.direction()};
    const Picture fronts = pictureOf(scene, {80, 80});
    scene.nodes[0].mesh.doubleSided = true;
    const Picture both = pictureOf(scene, {80, 80});
    EXPECT_GT(std::ranges::max(fronts.depth.pixels()), 0) << trial;
    // On the very outline, a back may reach a pixel that no front does.
    int differing = 0;
    for (std::size_t i = 0; i < both.depth.pixels().size(); ++i) {
      differing += fronts.depth.pixels()[i] == both.depth.pixels()[i] ? 0 : 1;
    }
    EXPECT_LE(differing, 1) << trial;
  }
}

}  // namespace
}  // namespace farfield::test
