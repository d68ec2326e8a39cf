// Runs a page's bare C++ statements, among the variables that they take for granted.

#include "farfield.hpp"
#include "mesh/pose.hpp"
#include "shader/evaluator.hpp"

using namespace farfield;

namespace {

constexpr const char* kMarch = R"(
  layout(local_size_x = 8, local_size_y = 8) in;
  layout(std140) uniform View { vec4 eye; };
  layout(rgba32f) writeonly uniform image2D hits;
  void main() { imageStore(hits, ivec2(gl_GlobalInvocationID.xy), eye); })";

constexpr const char* kShade = R"(
  layout(local_size_x = 8, local_size_y = 8) in;
  layout(std140) uniform Sun { vec4 light; };
  uniform sampler2D hits;
  layout(rgba16f) writeonly uniform image2D color;
  void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(color, pixel, light + texelFetch(hits, pixel, 0));
  })";

constexpr const char* kMeasure = R"(
  layout(local_size_x = 16) in;
  layout(std430) readonly buffer Points { vec4 points[]; };
  layout(std430) writeonly buffer Distances { float distances[]; };
  float hostTime() { return 0.0; }
  vec3 hostSunDirection() { return vec3(0.0, 1.0, 0.0); }
  vec3 hostSunColor() { return vec3(1.0); }
  vec4 pluginParameters(int slot) { return vec4(1.0); }
  float field0(vec3 p);
  void main() { distances[gl_GlobalInvocationID.x] = field0(points[gl_GlobalInvocationID.x].xyz); })";

}  // namespace

int main() {
  gl::Device device;
  Renderer renderer(device);
  Scene scene = loadScene("yard.toml");
  const int ball = 1;
  const double time = 0.5;

  const ShaderSource marchSource{.file = "march.comp", .text = kMarch};
  const ShaderSource shadeSource{.file = "shade.comp", .text = kShade};
  const glm::vec4 sun(1);
  const gl::Buffer viewBuffer(device, "view", sizeof(glm::vec4));

  ShaderSource source{.file = "measure.comp", .text = kMeasure};
  const std::vector<glm::vec4> points(16, glm::vec4(2));
  std::vector<float> distances(points.size());

#include "statements.inc"
}
