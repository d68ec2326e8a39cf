// An input is a user's field. It is linked, lowered for two kinds of driver, and run on the CPU.

#include <spirv-tools/libspirv.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "fuzz/target.hpp"
#include "shader/evaluator.hpp"

namespace farfield::fuzz {
namespace {

/// The real one takes longer to compile than all the rest. An input can still include the library.
constexpr const char* kPrelude = R"(
float hostTime();
float time = hostTime();
const float PI = 3.14159265;
float twice(float x) { return 2.0 * x; }
)";

constexpr const char* kHost = R"(
layout(std430) buffer Points { vec4 points[]; };
float hostTime() { return 1.5; }
vec4 pluginParameters(int slot) { return vec4(2, 3, 1, 0.5) + points[0] * float(slot); }
float usersField(vec3 p);
void main() { points[gl_GlobalInvocationID.x].w = usersField(points[gl_GlobalInvocationID.x].xyz); }
)";

using Points = std::array<glm::vec4, 4>;

void requireValid(const CompiledShader& shader) {
  spvtools::SpirvTools tools(SPV_ENV_OPENGL_4_5);
  std::string fault;
  tools.SetMessageConsumer([&](auto, auto, const auto&, const char* why) { fault = why; });
  const bool isValid = tools.Validate(shader.spirv);
  require(isValid, "the lowered module is valid: " + fault);
}

Points answersOf(const CompiledShader& shader) {
  Points points{{{0, 0, 0, 0}, {0.3, -0.7, 1.1, 0}, {-1e20, 3, 1e-20, 0}, {INFINITY, NAN, -2, 0}}};
  Evaluator evaluator(shader);
  evaluator.bindOutput("Points", std::as_writable_bytes(std::span(points)));
  evaluator.runInvocations(points.size());
  return points;
}

bool isSameAnswer(const glm::vec4& a, const glm::vec4& b) {
  return std::bit_cast<int>(a.w) == std::bit_cast<int>(b.w) || (std::isnan(a.w) && std::isnan(b.w));
}

}  // namespace

void tryInput(std::string_view input) {
  const DiskCache noCache{{}};
  const auto plugin = loadPlugin(
      {.file = writeScratch("field.glsl", input), .prelude = "prelude", .preludeText = kPrelude},
      noCache);
  const ShaderSource source{
      .file = "host.comp", .text = kHost, .links = {{plugin, "float field(vec3)", "usersField"}}};
  const CompiledShader host = compileShader(source, {.traits = kHostTraits}, noCache);
  const CompiledShader portable = compileShader(source, {}, noCache);
  requireValid(host);
  require(std::ranges::equal(answersOf(host), answersOf(portable), isSameAnswer),
          "a driver's traits change no result");
}

}  // namespace farfield::fuzz
