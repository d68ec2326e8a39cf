#include "gl/executor.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "support/device.hpp"
#include "support/errors.hpp"

namespace farfield::gl {
namespace {

using test::device;
using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::Gt;
using testing::HasSubstr;

constexpr Extent kSize{37, 21};
constexpr graph::TextureDesc kFull{.format = Format::R32F};
constexpr graph::TextureDesc kHalf{.format = Format::R32F, .size = graph::Size::half()};

const Program& programOf(const std::string& body) {
  return device().program({.file = "test.comp", .text = R"(#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(std140) uniform Step { float amount; };
layout(std430) buffer Sum { uint sum; };
uniform sampler2D source;
layout(r32f) uniform image2D result;
void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
)" + body + "}"});
}

const Program& ramp() {
  return programOf("imageStore(result, pixel, vec4(pixel.x + 100 * pixel.y));");
}

/// Adds `amount` to the source, turned by half a turn and resized, so that work groups depend on
/// each other's output.
const Program& turn() {
  return programOf(R"(
    ivec2 size = imageSize(result);
    if (any(greaterThanEqual(pixel, size))) return;
    ivec2 from = (size - 1 - pixel) * textureSize(source, 0) / size;
    imageStore(result, pixel, texelFetch(source, from, 0) + amount);)");
}

graph::Texture addTurn(Frame& frame, graph::Texture source, float amount,
                       const graph::TextureDesc& desc = kFull) {
  return frame.addPass("turn", turn())
      .read("source", source)
      .uniforms("Step", amount)
      .create("result", desc);
}

/// A ramp through half resolution and back, plus 1 + 2 + 3 + 4 + 5 + 6, then doubled in place.
graph::Texture addChain(Frame& frame) {
  graph::Texture image = frame.addPass("ramp", ramp()).create("result", kFull);
  for (int i = 1; i <= 6; ++i) {
    image = addTurn(frame, image, static_cast<float>(i), i == 3 || i == 4 ? kHalf : kFull);
  }
  const Program& twice = programOf("imageStore(result, pixel, 2.0 * imageLoad(result, pixel));");
  image = frame.addPass("twice", twice).modify("result", image);
  frame.keep(image);
  return image;
}

Texels runChain(Executor& executor, Extent size, const RunOptions& options = {}) {
  Frame frame(size);
  const graph::Texture image = addChain(frame);
  executor.run(frame, options);
  return executor.texture(image).read();
}

std::int64_t liveObjects() {
  return device().counters().allocations - device().counters().releases;
}

TEST(Executor, ThePictureIsTheSameWithoutAliasingAndWithPoison) {
  Executor executor(device());
  const Texels plain = runChain(executor, kSize);
  const auto throughHalf = [](int i, int side) {
    const int half = (side + 1) / 2;
    return i * half / side * side / half;
  };
  for (int y = 0; y < kSize.height; ++y) {
    for (int x = 0; x < kSize.width; ++x) {
      ASSERT_EQ(plain.at(x, y).r,
                2 * (throughHalf(x, kSize.width) + 100 * throughHalf(y, kSize.height) + 21));
    }
  }
  for (const bool alias : {false, true}) {
    for (const bool poison : {false, true}) {
      const RunOptions options{.aliasTransients = alias, .poisonTransients = poison};
      EXPECT_TRUE(runChain(executor, kSize, options).bytes == plain.bytes) << alias << poison;
    }
  }
}

TEST(Executor, PoisonShowsWhatAPassLeftUnwritten) {
  Executor executor(device());
  Frame frame(kSize);
  const graph::Texture image =
      frame.addPass("top", ramp()).over({kSize.width, 8}).create("result", kFull);
  frame.keep(image);
  executor.run(frame, {.poisonTransients = true});
  EXPECT_EQ(executor.texture(image).read().at(1, 7).r, 701);
  EXPECT_TRUE(std::isnan(executor.texture(image).read().at(1, 8).r));
}

TEST(Executor, FillsATextureAnewInEachFrame) {
  const Program& add = device().program({.file = "add.comp", .text = R"(
layout(r32ui) uniform uimage2D sums;
void main() { imageAtomicAdd(sums, ivec2(gl_GlobalInvocationID.xy), 1u); })"});
  Executor executor(device());
  for (const int rows : {16, 8, 0}) {
    Frame frame(kSize);
    const graph::Texture sums =
        frame.addPass("top", add).over({kSize.width, rows}).createFilled("sums", std::byte{2});
    frame.keep(sums);
    executor.run(frame, {.poisonTransients = rows == 16});
    const Texels texels = executor.texture(sums).read();
    for (int y = 0; y < kSize.height; ++y)
      EXPECT_EQ(texels.at(kSize.width - 1, y).r, 0x02020202 + (y < rows ? 1 : 0)) << rows;
  }
}

TEST(Executor, RunsAllOfAListAndLittleMore) {
  const Program& visit = device().program({.file = "visit.comp", .text = R"(
layout(local_size_x = 16, local_size_y = 4) in;
layout(std430) readonly buffer List { uint listLength; };
layout(std430) buffer Visits { uint inAll; uint sumOfListed; };
void main() {
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  uint index = 64u * group + gl_LocalInvocationIndex;
  atomicAdd(inAll, 1u);
  if (index < listLength) atomicAdd(sumOfListed, index + 1u);
})"});
  Executor executor(device());
  for (const std::uint32_t length : {0, 1, 64, 65, 1000, 4096}) {
    Buffer list(device(), "list", bytesOf(length));
    Buffer visits(device(), "visits", 8);
    Frame frame(kSize);
    std::ignore = frame.addPass("visit", visit)
                      .over({64, 64})
                      .readLength("List", frame.import(list))
                      .modify("Visits", frame.import(visits));
    executor.run(frame, {.pieceSize = 448});
    const std::uint32_t inAll = (length + 63) / 64 * 64;
    EXPECT_THAT(visits.read<std::uint32_t>(), ElementsAre(inAll, length * (length + 1) / 2));
  }
}

TEST(Executor, AllocatesNothingInSteadyStateAndReleasesWhatLiesIdle) {
  Executor warmUp(device());
  runChain(warmUp, kSize);
  const std::int64_t others = liveObjects();
  Executor executor(device());
  runChain(executor, kSize);
  // Two full textures, two halves and six uniform blocks.
  EXPECT_EQ(liveObjects() - others, 10);

  const Counters first = device().counters();
  for (int i = 0; i < 2 * Executor::kIdleFrames; ++i) runChain(executor, kSize);
  EXPECT_EQ(device().counters().allocations, first.allocations);
  EXPECT_EQ(device().counters().compiles, first.compiles);

  for (int i = 0; i <= Executor::kIdleFrames; ++i) runChain(executor, {8, 8});
  EXPECT_EQ(device().counters().allocations, first.allocations + 4);
  EXPECT_EQ(liveObjects() - others, 10);
}

TEST(Executor, HistoryLastsUntilItIsForgottenResizedOrDropped) {
  Executor executor(device());
  const auto accumulate = [&](Extent size, bool thenFail = false) {
    Frame frame(size);
    const auto [previous, next] = frame.history("echo", kFull);
    auto& pass = frame.addPass("echo", turn()).read("source", previous).uniforms("Step", 1.0F);
    const graph::Texture sum = pass.write("result", next);
    if (thenFail) frame.keep(frame.addPass("unbound", turn()).create("result", kFull));
    executor.run(frame, {.poisonTransients = true});
    return executor.texture(sum).read().at(0, 0).r;
  };
  EXPECT_EQ(accumulate(kSize), 1);
  const std::int64_t allocations = device().counters().allocations;
  EXPECT_EQ(accumulate(kSize), 2);
  EXPECT_EQ(accumulate(kSize), 3);
  executor.forgetHistory();
  EXPECT_EQ(accumulate(kSize), 1);
  EXPECT_EQ(device().counters().allocations, allocations);
  EXPECT_THROW(accumulate(kSize, /*thenFail=*/true), Error);
  EXPECT_EQ(accumulate(kSize), 2);
  EXPECT_EQ(accumulate({5, 5}), 1);
  executor.run(Frame({5, 5}));
  EXPECT_EQ(accumulate({5, 5}), 1);
}

TEST(Executor, BuffersAndImportsCarryDataBetweenPasses) {
  Executor executor(device());
  Texture2D target(device(), "target", Format::R32F, {3, 2});
  Frame frame({8, 8});
  const graph::Texture image = frame.addPass("ramp", ramp()).create("result", kFull);
  graph::Buffer sum =
      frame.addPass("clear", programOf("sum = 5u;")).over(1).create("Sum", {.bytes = 4});
  sum = frame.addPass("add", programOf("atomicAdd(sum, uint(texelFetch(source, pixel, 0).r));"))
            .read("source", image)
            .over(frame.size())
            .modify("Sum", sum);
  std::ignore = frame.addPass("spread", programOf("imageStore(result, pixel, vec4(sum));"))
                    .read("Sum", sum)
                    .write("result", frame.import(target));
  frame.keep(sum);
  const RunReport report = executor.run(frame, {.poisonTransients = true, .capturePasses = true});
  constexpr unsigned kSum = 5 + 8 * 28 * 101;
  EXPECT_EQ(target.read().at(2, 1).r, kSum);
  EXPECT_THAT(executor.buffer(sum).read<unsigned>(), ElementsAre(kSum));
  EXPECT_EQ(report.outputs.at(1).texels.at(0, 0).r, 5);
  EXPECT_THAT(errorOf([&] { frame.import(target); }), HasSubstr("'target' is imported twice"));
}

TEST(Executor, CapturesAndTimesThePassesThatRan) {
  Executor executor(device());
  Frame frame(kSize);
  const graph::Texture image = frame.addPass("ramp", ramp()).create("result", kFull);
  std::ignore = frame.addPass("culled", ramp()).create("result", kFull);
  frame.keep(addTurn(frame, addTurn(frame, image, 1), 2));

  const std::int64_t dispatches = device().counters().dispatches;
  const RunReport report = executor.run(frame, {.capturePasses = true, .timePasses = true});
  EXPECT_EQ(device().counters().dispatches, dispatches + 3);
  const auto named = [](const char* name) { return Field(&PassOutput::pass, name); };
  ASSERT_THAT(report.outputs, ElementsAre(named("ramp"), named("turn"), named("turn")));
  // The first and the last share their memory.
  EXPECT_EQ(report.outputs[0].texels.at(3, 2).r, 203);
  EXPECT_EQ(report.outputs[2].texels.at(3, 2).r, 206);
  ASSERT_EQ(report.times.size(), 3);
  EXPECT_THAT(report.times[0],
              AllOf(Field(&PassTime::pass, "ramp"), Field(&PassTime::milliseconds, Gt(0))));
  EXPECT_THAT(errorOf([&] { executor.texture(image); }), HasSubstr("keep() a resource"));
}

/// One heavy pass between light ones.
void addLopsidedPasses(Frame& frame) {
  const Program& heavy = programOf(R"(
    float x = texelFetch(source, pixel, 0).r;
    for (int i = 0; i < 4000; ++i) x = sin(x) + 1.0;
    imageStore(result, pixel, vec4(x));)");
  graph::Texture image = frame.addPass("ramp", ramp()).create("result", kFull);
  image = frame.addPass("heavy", heavy).read("source", image).create("result", kFull);
  frame.keep(addTurn(frame, image, 1));
}

TEST(PassTimer, TheCostLandsOnTheHeavyPass) {
  Frame frame(kSize);
  addLopsidedPasses(frame);
  Executor executor(device());
  PassTimer timer(device());
  const std::int64_t before = device().counters().timestamps;
  constexpr int kFrames = 7;
  for (int i = 0; i < kFrames; ++i) executor.run(frame, {.timer = &timer});
  EXPECT_EQ(device().counters().timestamps - before, kFrames * (3 + 1));

  // A busy machine only ever adds time, so the least of each is compared.
  device().finish();
  std::map<std::string, double> least{{"ramp", INFINITY}, {"heavy", INFINITY}, {"turn", INFINITY}};
  for (int i = 0; i < kFrames; ++i) {
    const FrameTimes times = timer.poll().value();
    for (const auto& [pass, cost] : times.passes) least.at(pass) = std::min(least.at(pass), cost);
  }
  EXPECT_FALSE(timer.poll());
  EXPECT_GT(least["heavy"], least["ramp"] + least["turn"]);
}

TEST(PassTimer, MakesNoQueriesUnlessAskedAndAble) {
  Executor executor(device());
  PassTimer clockless(device(), 0);
  const std::int64_t before = device().counters().timestamps;
  runChain(executor, kSize);
  runChain(executor, kSize, {.timer = &clockless});
  EXPECT_EQ(device().counters().timestamps, before);
  EXPECT_FALSE(clockless.take());
  EXPECT_EQ(describeTimes({}), "GPU timing: no timer\n");
}

TEST(PassTimer, AFrameThatWasGivenUpLeavesNoMarks) {
  Executor executor(device());
  PassTimer timer(device());
  int left = 3;
  const auto giveUp = [&] {
    if (--left == 0) throw std::range_error("enough");
  };
  EXPECT_THROW(runChain(executor, kSize, {.timer = &timer, .checkpoint = giveUp}),
               std::range_error);
  EXPECT_EQ(runChain(executor, kSize, {.timer = &timer}).at(0, 0).r, 42);
  EXPECT_EQ(timer.take().value().passes.size(), 8);
  EXPECT_FALSE(timer.take());
}

TEST(Device, TrimmingKeepsTheProgramsLastAskedFor) {
  for (const auto program : {ramp, turn, ramp}) program();
  device().trimPrograms(1);
  const std::int64_t compiles = device().counters().compiles;
  ramp();
  EXPECT_EQ(device().counters().compiles, compiles);
  turn();
  EXPECT_EQ(device().counters().compiles, compiles + 1);
}

TEST(Executor, AnErrorNamesThePassAndLeavesTheExecutorUsable) {
  Executor executor(device());
  Frame frame(kSize);
  frame.keep(frame.addPass("blur", turn()).uniforms("Step", 0.0F).create("result", kFull));
  EXPECT_EQ(errorOf([&] { executor.run(frame, {.timePasses = true}); }),
            "test.comp: nothing is bound to 'source' (in pass 'blur')");
  EXPECT_EQ(runChain(executor, kSize, {.timePasses = true}).at(0, 0).r, 42);
}

}  // namespace
}  // namespace farfield::gl
