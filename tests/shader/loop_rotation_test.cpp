#include <gmock/gmock.h>

#include "shader/evaluator.hpp"

namespace farfield {
namespace {

constexpr std::string_view kLoopsOfEveryShape = R"(
layout(local_size_x = 4) in;
layout(std430) buffer Results { uvec4 results[]; };
uint tests = 0u;
bool isUnder(uint i, uint n) { ++tests; return i < n; }
void main() {
  uint n = gl_GlobalInvocationID.x;
  uint unset[300];
  uvec4 sums = uvec4(unset[n], 0u, 0u, 0u);
  for (uint i = 0u; i < n; ++i) {
    if ((i & 1u) == 1u) continue;
    for (uint j = 0u; j < i && j < 5u; ++j) ++sums.x;
  }
  uint left = n;
  while (left > 0u) {
    if (--left == 3u) break;
    ++sums.y;
  }
  do { ++sums.z; } while (sums.z < n);
  for (uint i = 0u; isUnder(i, n); ++i) {}
  results[n] = uvec4(sums.xyz, tests);
})";

TEST(LoopRotation, KeepsWhatLoopsDoAndHowOftenTheyTest) {
  const ShaderSource source{"loops.comp", std::string(kLoopsOfEveryShape)};
  const CompiledShader rotated =
      compileShader(source, {.traits = {.overrunsLoops = true}}, DiskCache(""));
  EXPECT_GT(rotated.spirv.size(), compileShader(source, {}, DiskCache("")).spirv.size());

  std::vector<glm::uvec4> results(12);
  Evaluator evaluator(rotated);
  evaluator.bindOutput("Results", std::as_writable_bytes(std::span(results)));
  evaluator.runInvocations(results.size());
  for (unsigned n = 0; n < results.size(); ++n) {
    unsigned pairs = 0;
    for (unsigned even = 0; even < n; even += 2) pairs += std::min(even, 5U);
    EXPECT_EQ(results[n], glm::uvec4(pairs, n > 3 ? n - 4 : n, std::max(n, 1U), n + 1)) << n;
  }
}

}  // namespace
}  // namespace farfield
