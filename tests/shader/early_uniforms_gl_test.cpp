#include <gmock/gmock.h>

#include <numeric>

#include "support/device.hpp"

namespace farfield {
namespace {

TEST(EarlyUniforms, AreReadBeforeAnyBranchAndKeepTheirValues) {
  const ShaderSource source{.file = "early.comp", .text = R"(
    layout(local_size_x = 8) in;
    struct Pair { vec3 first; float second; };
    layout(std140) uniform Inputs { Pair pair; layout(row_major) mat4 spin; vec4 few[3]; vec4 many[40]; };
    layout(std430) buffer Results { float results[]; };
    float pick(uint i) { return i < 3u ? few[i].y : many[i].z; }
    void main() {
      uint i = gl_GlobalInvocationID.x;
      if (i >= 6u) return;
      Pair copy = pair;
      results[i] = i == 5u ? copy.second + spin[1].z : pick(i);
    })"};
  const CompiledShader shader = compileShader(source, {.traits = {.limitsLoops = true}});
  const std::string main = shader.glsl.substr(shader.glsl.find("void main()"));
  EXPECT_THAT(main.substr(0, main.find("if (")), testing::HasSubstr("few"));
  const std::string branches = main.substr(main.find("if ("));
  for (const char* member : {"pair", "spin"})
    EXPECT_THAT(branches, Not(testing::HasSubstr(member)));
  EXPECT_THAT(main.substr(0, main.find("if (")), Not(testing::HasSubstr("many")));

  std::vector<float> counting(std::size_t{4} * 48);
  std::iota(counting.begin(), counting.end(), 0.F);
  gl::Device& device = test::device();
  const gl::Buffer inputs(device, "inputs", gl::bytesOf(counting));
  const gl::Buffer results(device, "results", 6 * sizeof(float));
  device.dispatch(gl::Program(device, shader), {{"Inputs", inputs}, {"Results", results}}, 8);
  EXPECT_THAT(results.read<float>(), testing::ElementsAre(21, 25, 29, 46, 50, 3 + 13));
}

}  // namespace
}  // namespace farfield
