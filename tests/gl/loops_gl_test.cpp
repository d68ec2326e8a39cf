#include <gmock/gmock.h>

#include <array>

#include "gl/executor.hpp"
#include "shader/loop_status.hpp"
#include "support/device.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield::gl {
namespace {

using test::device;
using test::errorOf;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr Extent kSize{16, 2};

/// `stir` makes every iteration count, and no compiler can skip ahead.
constexpr const char* kPrologue = R"(#version 450
#include "math/loops.glsl"
layout(local_size_x = 8) in;
layout(std140) uniform Work { uint steps; uint turns; };
layout(rg32ui) uniform uimage2D result;
uint stir(uint value) {
  for (uint i = 0u; i < turns; ++i) value = value * 1664525u + (value >> 9) + 1u;
  return value;
}
ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
uint myLength = steps + 7u * uint(pixel.x);
)";

constexpr const char* kAllAtOnce = R"(void main() {
  uvec2 state = uvec2(pixel.y, 0);
  for (; state.y < myLength; ++state.y) state.x = stir(state.x);
  imageStore(result, pixel, state.xyxy);
  if (state.y > 0u) return;
  imageStore(result, pixel, uvec4(0));
})";

constexpr const char* kInPieces = R"(void main() {
  uvec2 state = resuming() ? imageLoad(result, pixel).xy : uvec2(pixel.y, 0);
  bool progressed = false;
  while (state.y < myLength) {
    uint next = stir(state.x);
    if (loopsCutShort()) break;
    state = uvec2(next, state.y + 1u);
    progressed = true;
  }
  imageStore(result, pixel, state.xyxy);
  if (state.y < myLength) askToResume(progressed);
})";

struct Work {
  std::uint32_t steps = 0;
  std::uint32_t turns = 0;
};

Texels runPass(const std::string& main, Work work, Math math = Math::Exact) {
  Executor executor(device());
  Frame frame(kSize);
  const graph::Texture result =
      frame
          .addPass("march", device().program({.file = "long.comp", .text = kPrologue + main}, math))
          .uniforms("Work", work)
          .create("result", {.format = Format::RG32UI});
  frame.keep(result);
  executor.run(frame, {.poisonTransients = true});
  return executor.texture(result).read();
}

/// Empty if the pass gives what the host computes.
std::string faultOf(const std::string& main, Work work, Math math = Math::Exact) try {
  const Texels texels = runPass(main, work, math);
  for (int y = 0; y < kSize.height; ++y) {
    for (int x = 0; x < kSize.width; ++x) {
      std::uint32_t value = y;
      for (std::uint32_t i = 0; i < (work.steps + 7 * x) * work.turns; ++i) {
        value = value * 1664525U + (value >> 9) + 1;
      }
      if (texels.at(x, y).r != value) return "wrong picture";
    }
  }
  return "";
} catch (const Error& error) {
  return error.what();
}

TEST(LoopLimit, ALongPassGivesItsPictureOrAnErrorButNeverAnotherPicture) {
  const auto cutShort =
      AllOf(StartsWith("long.comp: the shader was cut short"), EndsWith("'march')"));
  for (const Math math : {Math::Exact, Math::Native}) {
    EXPECT_EQ(faultOf(kAllAtOnce, {100, 100}, math), "");
    const std::string fault = faultOf(kAllAtOnce, {1000, 100}, math);
    if (device().traits().limitsLoops) {
      EXPECT_THAT(fault, cutShort);
    } else {
      EXPECT_EQ(fault, "");
    }
  }
  // Bisection ends with the cut-off in the very last iteration.
  for (std::uint32_t steps = 0, stride = 1 << 16; stride > 0; stride /= 2) {
    const std::string fault = faultOf(kAllAtOnce, {steps + stride, 1});
    EXPECT_THAT(fault, testing::AnyOf("", cutShort)) << steps + stride;
    if (fault.empty()) steps += stride;
  }
}

TEST(LoopLimit, APassThatResumesFinishesOnEveryDriver) {
  for (const Work work : {Work{3000, 100}, {40'000, 1}, {30'000, 2}, {20'000, 5}}) {
    faultOf(kInPieces, {});
    const std::int64_t before = device().counters().dispatches;
    EXPECT_EQ(faultOf(kInPieces, work), "") << work.turns;
    EXPECT_EQ(device().counters().dispatches > before + 1, device().traits().limitsLoops);
  }
}

TEST(LoopLimit, AStepTooLongForTheDriverIsAnError) {
  const std::string fault = errorOf([] { runPass(kInPieces, {1, 70'000}); });
  EXPECT_THAT(fault,
              HasSubstr(device().traits().limitsLoops ? "without making progress" : "(no error)"));
}

TEST(LoopLimit, AskingToResumeIsHeardButNotForever) {
  const Texels thrice = runPass(R"(void main() {
    uint runs = resuming() ? imageLoad(result, pixel).x + 1u : 1u;
    imageStore(result, pixel, uvec4(runs));
    if (pixel == ivec2(9, 1) && runs < 3u) askToResume(true);
  })",
                                {});
  EXPECT_EQ(thrice.at(0, 0).r, 3);
  EXPECT_THAT(faultOf("void main() { askToResume(false); }", {}),
              AllOf(HasSubstr("without making progress"), EndsWith("(in pass 'march')")));
  EXPECT_THAT(faultOf("void main() { askToResume(true); }", {}), HasSubstr("after 1000 times"));
}

TEST(LoopLimit, OnlyLoopsOnALimitedDriverPayForACanary) {
  const auto isGuarded = [](const std::string& main, bool limitsLoops) {
    const CompiledShader shader = compileShader({.file = "long.comp", .text = kPrologue + main},
                                                {.traits = {.limitsLoops = limitsLoops}});
    return std::ranges::count(shader.bindings, LoopStatus::kBlockName, &Binding::name) == 1;
  };
  EXPECT_TRUE(isGuarded(kAllAtOnce, true));
  EXPECT_FALSE(isGuarded(kAllAtOnce, false));
  EXPECT_FALSE(isGuarded("void main() { imageStore(result, pixel, uvec4(1)); }", true));
}

}  // namespace
}  // namespace farfield::gl
