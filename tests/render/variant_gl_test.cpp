// A program holds only what its variant names, and no variant changes what is drawn.

#include <gmock/gmock.h>

#include "render/sight.hpp"
#include "scene/poser.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

PosedScene posedWith(std::string_view nodes) {
  return Poser().pose(parseScene(fmt::format("node = [{}]", nodes)), 0);
}

TEST(Variants, NameWhatTheSolidsUse) {
  const std::vector<std::pair<std::string, FieldVariant>> cases{
      {"", {}},
      {"{ field = 'mandelbulb', bounds = 0.5, scale = [1, 2, 3] }", {.oneSolid = true}},
      {"{ field = 'box', name = 'a' }, { field = 'torus', parent = 'a' }, { field = 'plane' }", {}},
      {"{ field = 'box', warps = ['twist'] }",
       {.oneSolid = true, .anyGroups = true, .anyWarps = true}},
      {"{ field = 'box' }, { field = 'box', op = 'subtract' }, { field = 'plane' }",
       {.anyGroups = true, .anyOperations = true}},
      {"{ field = 'box' }, { field = 'box', warps = ['bend'], blend = 0.1 }",
       {.oneSolid = true,
        .anyGroups = true,
        .anyOperations = true,
        .anyWarps = true,
        .nesting = 1}},
      {"{ terrain = { resolution = [5, 5, 5] } }", {.oneSolid = true, .anyTerrain = true}}};
  for (const auto& [nodes, variant] : cases) {
    EXPECT_EQ(posedWith(nodes).solids.variant, variant) << nodes;
  }
}

TEST(Variants, KeepTheInterpreterFromPlainUnions) {
  const auto glslOf = [](std::string_view nodes) {
    const PosedScene posed = posedWith(nodes);
    ShaderSource source = posed.fieldShader("shaders/passes/prepass.comp", posed.solids.variant);
    return compileShader(source);
  };
  const auto namesOf = [](const CompiledShader& shader) {
    std::string names;
    for (const Binding& binding : shader.bindings) names += binding.name + " ";
    return names;
  };
  const CompiledShader one = glslOf("{ field = 'box' }");
  const CompiledShader two = glslOf("{ field = 'box' }, { field = 'box' }");
  const CompiledShader blended = glslOf("{ field = 'box' }, { field = 'box', blend = 0.1 }");
  EXPECT_THAT(namesOf(one), Not(HasSubstr("Records")));
  EXPECT_THAT(namesOf(two), HasSubstr("Records"));
  EXPECT_LT(two.glsl.size(), blended.glsl.size() * 9 / 10);
}

TEST(Variants, DrawOneShapeAlike) {
  const Scene alone = parseScene(R"(
    camera = { position = [1, 1.2, 2.5] }
    node = [{ field = "torus", scale = 3, rotation = [40, 20, 0], bounds = [1, 1, 0.3], emission = 0.1 }])");
  const Node farOff{.position = {0, -900, 900}, .field = {"torus"}};
  Scene inUnion = alone;
  inUnion.nodes.push_back(farOff);
  Scene interpreted = inUnion;
  interpreted.nodes.back().warps = {{"twist"}};
  const Picture expected = pictureOf(alone, {64, 48});
  EXPECT_TRUE(areIdentical(pictureOf(inUnion, {64, 48}), expected));
  // The interpreter samples in another space, so its points round differently. It also takes
  // the edges of a box for round.
  const Picture found = pictureOf(interpreted, {64, 48});
  int differing = 0;
  for (std::size_t i = 0; i < found.color.pixels().size(); ++i) {
    differing += std::abs(found.color.pixels()[i].g - expected.color.pixels()[i].g) > 2 ? 1 : 0;
  }
  EXPECT_LT(differing, 40);
}

TEST(Variants, FusePassesWithoutChangingABit) {
  for (const char* more : {"", ", { field = 'plane' }, { mesh = 'cube', position = [1, 0, 0] }"}) {
    const Scene scene = parseScene(
        fmt::format("node = [{{ field = 'torus', material = 'marble', rim = 1 }}{}]", more));
    const Shot shot{.size = {61, 37}, .capturePasses = true};
    const Picture fused = Renderer(device(), {.poisonTransients = true}).render(scene, shot);
    const Picture apart = Renderer(device(), {.fuseEffects = false}).render(scene, shot);
    EXPECT_EQ(fused.color, apart.color);
    EXPECT_EQ(fused.depth, apart.depth);
    const auto ran = [](const Picture& picture, const char* pass) {
      return std::ranges::count(picture.passes, pass, &PassOutput::pass) > 0;
    };
    for (const char* pass : {"march", "normals", "materials", "present"}) {
      EXPECT_FALSE(ran(fused, pass)) << pass;
      EXPECT_TRUE(ran(apart, pass)) << pass;
    }
  }
}

}  // namespace
}  // namespace farfield::test
