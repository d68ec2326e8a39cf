#include "shader/evaluator.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <numeric>

#include "support/errors.hpp"

namespace farfield {
namespace {

using test::errorOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::uint32_t>;

/// `results` is the output. `one` is a 1 that no compiler can see.
Evaluator evaluatorFor(const std::string& text, Math math = Math::Exact) {
  return Evaluator(compileShader(
      {"test.comp",
       "layout(std430) buffer Results { uint results[]; }; uint one = gl_NumWorkGroups.z;" + text},
      {.math = math}, DiskCache("")));
}

Words resultsOf(Evaluator evaluator, std::size_t words, std::size_t invocations = 1) {
  Words results(words);
  evaluator.bindOutput("Results", std::as_writable_bytes(std::span(results)));
  evaluator.runInvocations(invocations);
  return results;
}

TEST(Evaluator, FollowsControlFlowAndCalls) {
  const Words results = resultsOf(evaluatorFor(R"(
uint calls = 0u;
bool count() { return ++calls > 0u; }
void swap(inout uvec2 v) { v = v.yx; }
uint collatz(uint n) {
  for (uint steps = 0u;; ++steps) {
    if (n == 1u) return steps;
    switch (n & 1u) { case 0u: n /= 2u; continue; default: n = 3u * n + 1u; }
  }
}
uint add(uint a, const uint b) { a += b; return a; }
void main() {
  uvec2 pair = uvec2(0u, one);
  for (int i = 0; i < 10; ++i) { pair.x += pair.y; swap(pair); }
  bool either = one == 1u || count(), both = one == 1u && count();
  results[0] = collatz(27u * one);
  results[1] = pair.x;
  results[2] = calls + (either && both ? 10u : 20u);
  results[3] = add(add(one, 2u), add(pair.y, 4u)) + pair.y++ + pair.y;
})"),
                                  4);
  EXPECT_THAT(results, ElementsAre(111, 55, 11, 3 + 93 + 89 + 90));
}

TEST(Evaluator, IndexesVariablesAtRunTime) {
  const Words results = resultsOf(evaluatorFor(R"(
struct Item { uvec2 pair; uint list[3]; };
const uint primes[] = uint[](2u, 3u, 5u, 7u);
uint pick(uint list[3], uint i) { return list[i]; }
void main() {
  Item items[2];
  for (uint i = 0u; i < 2u; ++i) items[i] = Item(uvec2(i, 9u), uint[](i, primes[i + 2u], 1u));
  items[one].pair[one] += 10u;
  results[0] = items[one].pair.y + items[one - 1u].pair.y;
  results[1] = pick(items[one].list, one) + 10u * pick(uint[](4u, 5u, 6u), one);
  results[2] = (uvec3(7u, 8u, 9u) * one)[one] + uint(results.length());
})"),
                                  3);
  EXPECT_THAT(results, ElementsAre(28, 57, 11));
}

TEST(Evaluator, ReadsBuffersInTheirLayouts) {
  Evaluator evaluator = evaluatorFor(R"(
layout(std140) uniform Block { float list[2]; vec3 v; float w; mat2 m; layout(row_major) mat2 t; };
void main() {
  results[0] = uint(list[one]); results[1] = uint(v.z); results[2] = uint(w);
  results[3] = uint(m[one].x); results[4] = uint(t[one].x); results[5] = uint(transpose(t)[1].x);
})");
  std::vector<float> block(28);
  std::iota(block.begin(), block.end(), 0.0F);
  evaluator.bindInput("Block", std::as_bytes(std::span(block)));
  EXPECT_THAT(resultsOf(evaluator, 6), ElementsAre(4, 10, 11, 16, 21, 24));
}

TEST(Evaluator, StaysInsideItsBuffers) {
  for (const Math math : {Math::Exact, Math::Native}) {
    Evaluator evaluator = evaluatorFor(R"(void main() {
  uint local[2] = uint[](1u, 2u);
  for (int i = -70000; i < 70000; i += 7) { local[i] = 3u; results[i] = local[i + 1] * 0u + 5u; }
})",
                                       math);
    Words words(17, 9);
    evaluator.bindOutput("Results", std::as_writable_bytes(std::span(words).subspan(8, 1)));
    evaluator.runInvocations(1);
    Words expected(17, 9);
    expected[8] = 5;
    EXPECT_EQ(words, expected);
  }
}

TEST(Evaluator, FlushesDenormals) {
  const char* text = "void main() { results[0] = uint(float(one) * 1e-30 * 1e-10 > 0.0) + 4u; }";
  EXPECT_THAT(resultsOf(evaluatorFor(text), 1), ElementsAre(4));
}

TEST(Evaluator, RunsGroupsOrJustSomeInvocations) {
  Evaluator evaluator = evaluatorFor(R"(
layout(local_size_x = 4, local_size_y = 2) in;
void main() {
  atomicAdd(results[0], 1u);
  atomicMax(results[1], gl_GlobalInvocationID.x + 100u * gl_GlobalInvocationID.y);
  atomicCompSwap(results[2], 0u, gl_WorkGroupID.z * 7u);
})");
  EXPECT_THAT(resultsOf(evaluator, 3, 10), ElementsAre(10, 103, 0));
  Words results(3);
  evaluator.bindOutput("Results", std::as_writable_bytes(std::span(results)));
  evaluator.runGroups({2, 3, 2});
  EXPECT_THAT(results, ElementsAre(96, 507, 7));
}

TEST(Evaluator, WaitsAtBarriers) {
  EXPECT_THAT(resultsOf(evaluatorFor(R"(
layout(local_size_x = 8) in;
shared uint sums[8];
void main() {
  uint i = gl_LocalInvocationIndex;
  sums[i] = gl_GlobalInvocationID.x;
  for (uint reach = 4u; reach > 0u; reach /= 2u) {
    barrier();
    if (i < reach) sums[i] += sums[i + reach];
  }
  if (i == 0u) results[gl_WorkGroupID.x] = sums[0];
})",
                                     Math::Native),
                        2, 16),
              ElementsAre(28, 92));
}

TEST(Evaluator, FetchesAndStoresTexels) {
  Evaluator evaluator = evaluatorFor(R"(
uniform usampler3D volume;
layout(rgba16f) uniform image2D picture;
uvec4 fetch(usampler3D from, ivec3 at) { return texelFetch(from, at, 0); }
void main() {
  results[0] = fetch(volume, ivec3(1, 2, 1)).g;
  results[1] = fetch(volume, ivec3(2, 0, 0)).g + uint(textureSize(volume, 0).y);
  imageStore(picture, ivec2(1, 0), 2.0 * imageLoad(picture, ivec2(0)));
  imageStore(picture, ivec2(-1, 1), vec4(1));
})",
                                     Math::Native);
  std::vector<std::uint8_t> volume(48);
  std::iota(volume.begin(), volume.end(), 0);
  std::vector<std::uint16_t> picture{0x3C00, 0xC000, 0x0001, 0, 0, 0, 0, 0};
  evaluator.bindTexture("volume", {Format::RGBA8UI, {2, 3, 2}}, std::as_bytes(std::span(volume)));
  evaluator.bindImage("picture", {Format::RGBA16F, {2, 1, 1}},
                      std::as_writable_bytes(std::span(picture)));
  EXPECT_THAT(resultsOf(evaluator, 2), ElementsAre(45, 3));
  EXPECT_THAT(picture, ElementsAre(0x3C00, 0xC000, 1, 0, 0x4000, 0xC400, 2, 0));
}

TEST(Evaluator, NamesWhatItCannotRun) {
  const auto errorIn = [](const std::string& value) {
    return errorOf(
        [&] { evaluatorFor("\nvoid main() { results[0] = uint(" + value + "); }", Math::Native); });
  };
  EXPECT_EQ(errorIn("sin(float(one))"), "test.comp:2: the CPU evaluator cannot run Sin");
  EXPECT_EQ(errorIn("dot(vec2(one), vec2(2))"), "test.comp:2: the CPU evaluator cannot run OpDot");
  EXPECT_THAT(errorIn("double(one)"), HasSubstr("only 32-bit numbers"));
}

TEST(Evaluator, NamesAResourceThatIsWronglyBound) {
  Evaluator evaluator = evaluatorFor("uniform B { uvec2 b; }; void main() { results[0] = b.y; }");
  std::array<std::byte, 4> bytes{};
  EXPECT_EQ(errorOf([&] { resultsOf(evaluator, 1); }), "test.comp: 'B' is not bound");
  EXPECT_EQ(errorOf([&] { evaluator.bindInput("B", bytes); }),
            "test.comp: 'B' needs 8 bytes but has 4");
  EXPECT_THAT(errorOf([&] { evaluator.bindInput("Results", bytes); }), HasSubstr("is written"));
  EXPECT_THAT(errorOf([&] { evaluator.bindTexture("B", {}, bytes); }), HasSubstr("is a buffer"));
}

}  // namespace
}  // namespace farfield
