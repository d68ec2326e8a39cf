#include <gmock/gmock.h>

#include <array>

#include "gl/executor.hpp"
#include "shader/evaluator.hpp"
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

constexpr Extent kLoopSize{16, 2};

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
  Frame frame(kLoopSize);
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
  for (int y = 0; y < kLoopSize.height; ++y) {
    for (int x = 0; x < kLoopSize.width; ++x) {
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

/// Calls `int work(int n)` in a user's file.
class UsersLoops : public testing::Test {
 protected:
  ShaderSource sourceOf(const std::string& text) const {
    const auto plugin = loadPlugin({.file = folder_.write("loop.glsl", text)});
    return {.file = "caller.comp",
            .text = R"(#version 450
layout(local_size_x = 8) in;
layout(std430) buffer Job { int argument; int calls; int answer; int busy; };
int usersWork(int n);
void main() {
  int sum = 0;
  for (int i = 0; i < calls; ++i) sum += usersWork(argument);
  atomicMax(answer, sum);
  if (sum > 0) atomicAdd(busy, 1);
})",
            .links = {{plugin, "int work(int)", "usersWork"}}};
  }

  /// The answer, or the line that the error names. The driver and the CPU must agree on it.
  std::string outcomeOf(const std::string& text, int argument, int calls = 1) const {
    const ShaderSource source = sourceOf(text);
    const auto outcome = [&](auto run) {
      std::array job{argument, calls, 0, 0};
      try {
        run(job);
        return std::to_string(job[2]);
      } catch (const Error& error) {
        EXPECT_EQ(error.location().file, folder_ / "loop.glsl") << error.what();
        EXPECT_THAT(error.cause(), HasSubstr("this loop does not end"));
        return fmt::format("line {}", error.location().line);
      }
    };
    const std::string onCpu = outcome([&](std::span<int> job) {
      Evaluator evaluator(compileShader(source));
      evaluator.bindOutput("Job", std::as_writable_bytes(job));
      evaluator.runInvocations(1);
    });
    for (const Math math : {Math::Exact, Math::Native}) {
      EXPECT_EQ(onCpu, outcome([&](std::span<int> job) {
                  const Buffer buffer(device(), "job", bytesOf(job));
                  device().dispatch(device().program(source, math), {{"Job", buffer}}, 16);
                  buffer.readInto(std::as_writable_bytes(job));
                }));
    }
    return onCpu;
  }

  test::ScratchFolder folder_;
};

constexpr const char* kCount = R"(int work(int n) {
  int i = 0;
  while (i != n) ++i;
  return i;
})";

TEST_F(UsersLoops, TheLimitIsExactAndForEachCall) {
  EXPECT_EQ(outcomeOf(kCount, kLoopFuel - 1), "19999");
  EXPECT_EQ(outcomeOf(kCount, kLoopFuel), "line 3");
  EXPECT_EQ(outcomeOf(kCount, kLoopFuel - 1, 3), "59997");
}

TEST_F(UsersLoops, EveryKindOfEndlessLoopIsNamed) {
  for (const std::string loop : {
           "while (true) {}",
           "for (;;) {}",
           "for (;;) { if (n < 0) return 1; }",
           "do { n |= 1; if (n > 0) continue; n = 0; } while (n > 0);",
           "for (int i = 0; i < 4; ++i) i = n;",
           "for (int i = 0; i < 4; ++i) spoil(i);",
           "for (int i = 0; i < 4; i -= 0) n ^= 1;",
           "for (int i = 0; i < max(n, 4); i += 1) i -= 1;",
           "for (int i = 0; i < min(n, 4) || n > 0; ++i) {}",
           "for (int i = 0; n > 0 && i > min(-n, 4); i += 0) {}",
           "for (uint i = 3u; i >= 0u; --i) n ^= 1;",
           "for (shared_ = 0; shared_ < 4; ++shared_) reset();",
           "for (float x = 0.0; x < 1e9; x += 1.0) n ^= 1;",
       }) {
    const std::string text =
        "int shared_; void reset() { shared_ = 0; } void spoil(inout int i) { i = 0; }\n"
        "int work(int n) {\n" +
        loop + "\nreturn n;\n}";
    EXPECT_EQ(outcomeOf(text, 1), "line 3") << loop;
  }
}

TEST_F(UsersLoops, TheLoopAtFaultIsNamedAndNotItsNeighbours) {
  const std::string text = R"(int count(int n) { int i = 0; while (i != n) ++i; return i; }
    int work(int n) {
      int sum = count(3);
      while (sum != n) sum += count(n < 0 ? n : 10);
      for (int i = 0; i < n; ++i) ++sum;
      return sum;
    })";
  EXPECT_EQ(outcomeOf(text, 23), "46");
  EXPECT_EQ(outcomeOf(text, 24), "line 4");
  EXPECT_EQ(outcomeOf(text, -1), "line 1");
}

TEST_F(UsersLoops, ShortLoopsCannotBeNestedIntoAnEndlessOne) {
  EXPECT_EQ(outcomeOf(R"(int a(int n) { for (int i = 0; i < 60; ++i) n = n * 5 ^ n >> 3; return n; }
    int b(int n) { for (int i = 0; i < 60; ++i) n = a(n); return n; }
    int c(int n) { for (int i = 0; i < 60; ++i) n = b(n); return n; }
    int work(int n) { for (int i = 0; i < 60; ++i) n = c(n); return n; })",
                      1),
            "line 4");
}

TEST_F(UsersLoops, AGlobalsInitialiserIsGuardedToo) {
  EXPECT_EQ(
      outcomeOf(
          "int spin() { for (;;) {} return 0; }\nint k = spin(); int work(int n) { return k; }", 1),
      "line 1");
}

TEST_F(UsersLoops, ShortCountedLoopsAreLeftAlone) {
  const std::string text = R"(int work(int n) {
    const int kSide = 3;
    for (int x = -1; x <= 1; x++)
      for (uint y = 0u; y < kSide; y += 1u)
        for (int z = 8; z > 0; z -= 2) { if (z == 6) continue; ++n; }
    for (int i = 0; i < min(n, 64) && n < 30; ++i) ++n;
    return n;
  })";
  EXPECT_EQ(outcomeOf(text, 0), "30");
  EXPECT_EQ(compileShader(sourceOf(text)).bindings.size(), 1);
}

TEST_F(UsersLoops, OnceOneRunsDryTheRestEndQuickly) {
  const Buffer job(device(), "job", bytesOf(std::array{-1, 20, 0, 0}));
  EXPECT_THAT(errorOf([&] {
                device().dispatch(device().program(sourceOf(kCount)), {{"Job", job}}, {2048, 1024});
              }),
              HasSubstr("loop.glsl:3: this loop does not end"));
  const std::vector<int> after = job.read<int>();
  EXPECT_EQ(after[2], kLoopFuel) << "an invocation's later calls skip the loop";
  EXPECT_LT(after[3], 2048 * 1024 / 2) << "so do later invocations";
}

}  // namespace
}  // namespace farfield::gl
