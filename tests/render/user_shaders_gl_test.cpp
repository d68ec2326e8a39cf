#include <gmock/gmock.h>

#include "render/sight.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;
using testing::HasSubstr;

TEST(UserShaders, AMaterialSeesItsSurfaceInTheNodesSpace) {
  const ScratchFolder folder;
  Scene scene = inTheDark(R"(
    camera = { position = [1, 0, 5], look_at = [1, 0, 0], projection = "orthographic", height = 2 }
    node = [{ field = "sphere", position = [1, 0, 0], rotation = [0, 0, 90], scale = 4, color = 0.25, roughness = 0.75 }])");
  ShaderUse& material = scene.nodes.back().material;
  material.name = folder.write("show.glsl", R"(
    uniform int shown;
    uniform vec2 extra = vec2(3, 4);
    void material(inout Surface s) {
      vec3 members[] = {s.position, s.normal, s.view, vec3(s.pixelSize, s.color.g, s.roughness),
                        vec3(extra, time)};
      s.emission = 1.0 + members[shown];
    })");
  scene.render.timePeriod = 10;
  for (int shown = 0; shown < 5; ++shown) {
    material.params["shown"] = shown;
    for (const Pixel& pixel : pixelsOf(scene, {4, 200}, 12.5)) {
      const dvec3 local = dvec3(pixel.position.y, 1 - pixel.position.x, pixel.position.z) / 4.0;
      const std::array<dvec3, 5> members{
          local, 2.0 * local, {0, 0, 1}, {0.0025, 0.25, 0.75}, {3, 4, 2.5}};
      ASSERT_TRUE(isNear(pixel.light - 1.0, members.at(shown), 0, 0.002)) << pixel << " " << shown;
    }
  }
}

TEST(UserShaders, ASkyIsSeenAndLightsEachSideOfABox) {
  const ScratchFolder folder;
  Scene scene = inTheDark("node = [{ field = 'box', color = 1, roughness = 1 }]");
  scene.sky = {folder.write("ramp.glsl", "vec3 sky(vec3 direction) { return 1.0 + direction; }")};
  for (const double side : {2.0, -2.0}) {
    scene.camera.position = side;
    for (const Pixel& pixel : pixelsOf(scene, {40, 40})) {
      if (pixel.isSky()) {
        ASSERT_TRUE(isNear(pixel.light, 1.0 + pixel.ray.direction)) << pixel;
      } else if (glm::dot(glm::abs(pixel.normal), dvec3(1)) < 1.001) {
        // The mean cosine of cosine-weighted rays is two thirds.
        ASSERT_TRUE(isNear(pixel.light, 1.0 + pixel.normal * (2.0 / 3), 0, 0.012)) << pixel;
      }
    }
  }
}

TEST(UserShaders, AFieldThatIsNotANumberIsAirAndOneThatNeverEndsIsAnError) {
  const ScratchFolder folder;
  Scene scene{.sky = {"plain"}, .nodes = {{.emission = {0, 9, 0}}}};
  ShaderUse& field = scene.nodes[0].field;
  field.name = folder.write("odd.glsl", R"(uniform float stride = 1.0, fault = 1.0;
    float field(vec3 p) {
      float x = 0.0;
      while (x < 1.0 + abs(p.x)) x += stride;
      return length(p) - fault / fault;
    }
    Box bounds() { return Box(vec3(-2), vec3(2)); })");
  Renderer renderer(device());
  const auto draw = [&] { return renderer.render(scene, {.size = {16, 16}}); };
  const Image ball = draw().color;
  EXPECT_GT(ball.at(8, 8).g, 250);
  field.params = {{"fault", 0}};
  EXPECT_EQ(draw().depth, Grid<float>({16, 16}, 0));
  field.params = {{"stride", 0}};
  EXPECT_THAT(errorOf(draw), HasSubstr("odd.glsl:4: this loop does not end"));
  field.params = {};
  EXPECT_EQ(draw().color, ball);
}

TEST(UserShaders, AreReadAgainOnceEditedAndTheirMistakesHaveAFileAndLine) {
  const ScratchFolder folder;
  folder.write("sky.glsl",
               "#include \"tint.glsl\"\nuniform vec2 pair;\n"
               "vec3 sky(vec3 direction) { return tint() + pair.x; }");
  Renderer renderer(device());
  const auto draw = [&](std::string_view tint, const std::string& params = "") {
    folder.write("tint.glsl", fmt::format("\nvec3 tint() {{ return {}; }}", tint));
    const auto file = folder.write("scene.toml", "[sky]\nname = 'sky.glsl'\n" + params);
    return renderer.render(withCommonKinds(loadScene(file)), {.size = {1, 1}}).color.at(0, 0);
  };
  EXPECT_EQ(draw("vec3(0)"), Rgba8());
  EXPECT_GT(draw("vec3(9)").r, 250);
  EXPECT_EQ(draw("vec3(pow(0.0, 0.5)) / 0.0"), Rgba8());
  EXPECT_THAT(errorOf([&] { draw("missing"); }), HasSubstr("tint.glsl:2: 'missing'"));
  EXPECT_THAT(errorOf([&] { draw("vec3(0)", "params.piar = 1"); }),
              testing::AllOf(HasSubstr("scene.toml:3: "), HasSubstr("did you mean 'pair'")));
  EXPECT_THAT(errorOf([&] { draw("vec3(0)", "params.pair = [1, 2, 3]"); }),
              HasSubstr("takes 2 numbers, not 3"));
  EXPECT_THAT(errorOf([&] { renderer.render({.nodes = {{.field = {folder / "sky.glsl"}}}}); }),
              HasSubstr("does not define `float field(vec3)`"));
  EXPECT_THAT(errorOf([&] { renderer.render({.nodes = {{.field = {"Mandlebulb"}}}}); }),
              HasSubstr("did you mean 'mandelbulb'"));
}

}  // namespace
}  // namespace farfield::test
