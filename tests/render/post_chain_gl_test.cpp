#include "render/post_fixture.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using test::device;

class Chain : public test::Post {
 protected:
  static std::string trail() {
    return pattern("radius = 0.1, center = { keys = [[0, [-0.6, 0]], [2, [0.6, 0]]] }") +
           effect("echo");
  }

  static Image alone(const Scene& scene, const Shot& shot, const RendererOptions& options = {}) {
    return Renderer(device(), options).render(scene, shot).color;
  }

  /// How many earlier frames the shot draws.
  std::int64_t replayed(const Scene& scene, double time) {
    std::int64_t count = 0;
    renderer.render(scene, {.size = kSize, .time = time, .onReplay = [&](auto, auto) { ++count; }});
    return count;
  }

  std::vector<std::string> passesOf(const std::string& text) {
    std::vector<std::string> names;
    for (const gl::PassTime& time :
         renderer.render(sceneOf(text), {.size = kSize, .timePasses = true}).times) {
      names.push_back(time.pass);
    }
    return names;
  }
};

TEST_F(Chain, AFrameIsTheSameAloneAndInAClip) {
  const std::string fading = effect("temporal", "", "mix = { keys = [[0.4, 0], [0.6, 1]] }");
  for (const std::string memory : {"0", "0.3"}) {
    const Scene scene =
        sceneOf(trail() + fading + "[camera]\ncuts = [1.05]", "fps = 10\nmemory = " + memory);
    for (const int frame : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 16, 8}) {
      const Shot shot{kSize, frame / 10.0};
      ASSERT_TRUE(renderer.render(scene, shot).color == alone(scene, shot)) << frame;
    }
  }
}

TEST_F(Chain, OnlyWhatIsNeededIsReplayed) {
  Scene scene = sceneOf(trail(), "fps = 10");
  EXPECT_EQ(replayed(scene, 0.5), 5);
  EXPECT_EQ(replayed(scene, 0.6), 0);
  EXPECT_EQ(replayed(scene, 0.9), 2);
  EXPECT_EQ(replayed(scene, 1.05), 1);
  EXPECT_EQ(replayed(sceneOf(effect("chroma")), 1e6), 0);
  EXPECT_THAT(test::errorOf([&] { replayed(scene, 1e6); }), testing::HasSubstr("'memory'"));
  scene.render.memory = 0.5;
  EXPECT_EQ(replayed(scene, 1e6 + 0.25), 8);
}

TEST_F(Chain, LimitedMemoryKeepsAtLeastItsSpan) {
  const Scene scene = sceneOf(pattern("radius = 0.1, until = 1") + effect("echo", "decay = 1"),
                              "fps = 4\nmemory = 1");
  EXPECT_EQ(renderer.render(scene, {kSize, 1.75}).color.at(48, 32).r, 255);
  EXPECT_EQ(renderer.render(scene, {kSize, 2}).color.at(48, 32).r, 0);
}

TEST_F(Chain, CutsForgetHistory) {
  const std::string disc = pattern("radius = 0.1, until = 0.001") + effect("echo");
  for (const std::string cut :
       {"cuts = 0.1",
        "position = { keys = [[0, [0, 1, 4]], [0.1, [4, 1, 0]]], interpolation = 'step' }"}) {
    EXPECT_GT(imageOf(fmt::format("{}[camera]\n{}", disc, cut), 2 / 30.0).at(48, 32).r, 200);
    EXPECT_EQ(imageOf(fmt::format("{}[camera]\n{}", disc, cut), 3 / 30.0).at(48, 32).r, 0);
  }
}

TEST_F(Chain, NothingIsInheritedFromAnotherSceneSizeRateOrFile) {
  const Scene scene = sceneOf(trail());
  const Shot shot{kSize, 0.1};
  const Image expected = alone(scene, shot);
  renderer.render(sceneOf(pattern("background = 9") + effect("echo")), {kSize, 2 / 30.0});
  EXPECT_TRUE(renderer.render(scene, shot).color == expected);
  renderer.render(scene, {{20, 20}, 2 / 30.0});
  EXPECT_TRUE(renderer.render(scene, shot).color == expected);
  renderer.render(scene, {.size = kSize, .time = 1, .fps = 2});
  EXPECT_TRUE(renderer.render(scene, shot).color == expected);
  renderer.render(scene, {kSize, 2 / 30.0});
  renderer.advance(scene, {kSize, 1}, 0.1);
  EXPECT_TRUE(renderer.render(scene, shot).color == expected);

  folder.write("one.hex", "ffffff");
  const Scene tinted = sceneOf(effect("palette", "", "colors = 'one.hex'") + effect("echo"));
  renderer.render(tinted, {kSize, 0});
  folder.write("one.hex", "102030");
  EXPECT_EQ(renderer.render(tinted, {kSize, 1 / 30.0}).color.at(0, 0), (Rgba8{16, 32, 48}));
}

TEST_F(Chain, LiveHistorySurvivesEditsButNotResizingCutsOrAReset) {
  const Scene lit = sceneOf(pattern("background = 1") + effect("echo"));
  const Scene dark =
      sceneOf(pattern("") + effect("echo", "decay = 0.25") + "[camera]\nfov = 20\ncuts = [5]");
  const auto afterFlash = [&](const Shot& shot, bool reset = false) {
    renderer.advance(lit, {kSize, 0}, 0.1);
    if (reset) renderer.resetHistory();
    return renderer.advance(dark, shot, 0.5).color.readImage().at(3, 3).r;
  };
  EXPECT_EQ(afterFlash({kSize, 0}), 188);
  EXPECT_EQ(afterFlash({kSize, 0}, true), 0);
  EXPECT_EQ(afterFlash({{50, 50}, 0}), 0);
  EXPECT_EQ(afterFlash({kSize, 5}), 0);
}

TEST_F(Chain, NanAndInfinityAreBlackAndLeaveNoTrace) {
  const std::string after = effect("bloom") + effect("echo", "zoom = 2") + effect("temporal");
  const std::string disc = "background = 0.2, radius = 0.1, until = 0.05, ";
  const Image black = imageOf(pattern(disc + "disc = 0") + after, 0.1);
  EXPECT_TRUE(imageOf(pattern(disc + "disc = [0, 1, -1], divisor = 0") + after, 0.1) == black);

  folder.write("sky.glsl",
               "uniform float top; vec3 sky(vec3 d) { return vec3(top / abs(top)) - 1.0; }");
  const auto under = [&](const std::string& top) {
    return imageOf(after + "[sky]\nname = 'sky.glsl'\nparams.top = " + top, 0.1).at(5, 5);
  };
  EXPECT_EQ(under("0"), under("1"));
}

TEST_F(Chain, AnEffectThatIsOffCostsNothing) {
  const std::string off = effect("echo", "", "enabled = false") + effect("bloom", "", "mix = 0");
  EXPECT_EQ(passesOf(off), passesOf(""));
  EXPECT_EQ(replayed(sceneOf(off), 5), 0);
  EXPECT_EQ(
      lightOf(pattern("background = 1") + effect("exposure", "stops = 1", "mix = 0.25")).at(0, 0).r,
      1.25);
}

TEST_F(Chain, TheCamerasEffectsFollowTheScenesAndMayRepeat) {
  const std::string brighter = "[[camera.post]]\neffect = 'exposure'\nparams.stops = 1\n";
  EXPECT_EQ(lightOf(brighter + brighter + pattern("background = 1")).at(0, 0).r, 4);
}

TEST_F(Chain, NeitherFusingNorPiecesNorLayersChangeAPixel) {
  const std::string text = effect("chroma") + effect("echo", "zoom = 2") + effect("vignette") +
                           effect("palette", "blend = 1") + effect("temporal") +
                           effect("exposure", "stops = -1");
  EXPECT_THAT(passesOf(text), testing::IsSupersetOf({"chroma+echo+vignette+tone map+palette",
                                                     "temporal+exposure+present"}));
  const Scene scene = sceneOf(text, "supersample = 2");
  const Shot shot{{83, 45}, 0.1};
  const Image expected = alone(scene, shot);
  EXPECT_TRUE(alone(scene, shot, {.fuseEffects = false}) == expected);
  EXPECT_TRUE(alone(scene, {.size = shot.size, .time = shot.time, .keepLayers = true}) == expected);
  for (const int piece : {1, 200, 5000}) {
    EXPECT_TRUE(alone(scene, shot, {.poisonTransients = true, .pieceSize = piece}) == expected)
        << piece;
  }
}

TEST(Pieces, ABriefPassHasAQuarterAsMany) {
  const gl::Program& program = device().program(
      {.file = "idle.comp", .text = "layout(local_size_x = 8) in;\nvoid main() {}"});
  for (const bool isBrief : {false, true}) {
    gl::Buffer unused(device(), "unused", 4);
    gl::Frame frame({1, 1});
    gl::ComputePass& pass = frame.addPass("idle", program).over(640);
    if (isBrief) pass.brief();
    std::ignore = pass.modify("Unused", frame.import(unused));
    int pieces = 0;
    gl::Executor(device()).run(frame, {.pieceSize = 16, .checkpoint = [&] { ++pieces; }});
    EXPECT_EQ(pieces, isBrief ? 10 : 40);
  }
}

TEST(Pieces, ShadersSeeTheWholeDispatch) {
  const gl::Program& program = device().program({.file = "count.comp", .text = R"(
    layout(local_size_x = 8) in;
    layout(std430) buffer Seen { uint seen[]; };
    void main() {
      uvec3 at = gl_WorkGroupID, all = gl_NumWorkGroups;
      atomicAdd(seen[(at.z * all.y + at.y) * all.x + at.x], gl_GlobalInvocationID.x);
    })"});
  // A software driver's threads take the rows of a flat one in turn, and a prime leaves some over.
  for (const gl::Invocations& all : {gl::Invocations(40, 3, 4), gl::Invocations(40, 67)}) {
    for (const int piece : {8, 16, 100, 250, gl::kDefaultPieceSize}) {
      gl::Buffer seen(device(), "seen", sizeof(std::uint32_t) * 5 * all.count.y * all.count.z);
      gl::Frame frame({1, 1});
      std::ignore = frame.addPass("count", program).over(all).modify("Seen", frame.import(seen));
      gl::Executor(device()).run(frame, {.pieceSize = piece});
      const auto sums = seen.read<std::uint32_t>();
      for (std::size_t i = 0; i < sums.size(); ++i) ASSERT_EQ(sums[i], i % 5 * 64 + 28) << piece;
    }
  }
}

}  // namespace
}  // namespace farfield
