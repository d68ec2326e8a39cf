// What the back end writes for a driver, against what the CPU evaluator makes of the same module.

#include <gmock/gmock.h>

#include <random>

#include "shader/evaluator.hpp"
#include "shader/plugin_fixture.hpp"
#include "support/device.hpp"

namespace farfield {
namespace {

constexpr int kInvocations = 16;
const std::vector<float> kParameters{3, 4, 5, 6};

std::vector<float> onGpu(const ShaderSource& source, std::size_t count, Math math = Math::Exact) {
  gl::Device& device = test::device();
  const gl::Buffer results(device, "results", gl::bytesOf(std::vector<float>(count)));
  const gl::Buffer parameters(device, "parameters", gl::bytesOf(kParameters));
  device.dispatch(device.program(source, math), {{"Results", results}, {"Parameters", parameters}},
                  kInvocations);
  return results.read<float>();
}

std::vector<float> onCpu(const ShaderSource& source, std::size_t count) {
  std::vector<float> results(count);
  Evaluator evaluator(compileShader(source, {.traits = kHostTraits}, DiskCache("")));
  evaluator.bindInput("Parameters", gl::bytesOf(kParameters));
  evaluator.bindOutput("Results", std::as_writable_bytes(std::span(results)));
  evaluator.runInvocations(kInvocations);
  return results;
}

TEST(Pipeline, APluginsNamesAndArgumentsSurviveOnADriver) {
  const test::PluginFolder folder;
  const auto plugin = folder.load("a.glsl", R"(
uniform float _ = 1.0, gl = 2.0;
struct Pair { float sample, a__b, ab; };
float noise1(float shared) { return shared + 1.0; }
float min3(float a, float b, float c) { return a + b + c; }
float floor(float x) { return 100.0; }
float uintBitsToFloat(float x) { return x; }
void material(inout Surface s) {
  Pair _1 = Pair(_, gl, time);
  if (s.time > 0.0) s.color.g = noise1(min3(_1.sample, _1.a__b, _1.ab)) + floor(1.5);
  if (s.time < 0.0) s = Surface(vec3(uintBitsToFloat(0.0)), 0.0);
}
float field(vec3 p) { p.x += 1.0; return mod(p.x, gl); })");
  const ShaderSource host = folder.host(
      "void m(inout Surface s); float f(const vec3 p);",
      "Surface s = Surface(vec3(8), slots[0].x); m(s); vec3 p = s.color;"
      "results[0] = s.color.r; results[1] = s.color.g; results[2] = f(p) + p.x;",
      {{plugin, "void material(inout Surface)", "m"}, {plugin, "float field(vec3)", "f"}});
  const auto expected = testing::ElementsAre(8, 115, 9);
  EXPECT_THAT(onGpu(host, 3), expected);
  EXPECT_THAT(onGpu(host, 3, Math::Native), expected);
  EXPECT_THAT(onCpu(host, 3), expected);
}

TEST(Pipeline, ALoopLeavesEachInvocationItsOwnValues) {
  std::vector<float> expected(kInvocations);
  for (int i = 0; i < kInvocations; ++i) {
    for (auto t = static_cast<float>(i); t < 100; t += expected[i]) expected[i] = t / 2 + 1;
  }
  for (const char* loop :
       {"do { STEP } while (t < 100.0); return d;",
        "for (;;) { STEP if (t >= 100.0) break; } return d;",
        "for (;;) { STEP if (t >= 100.0) return d; }",
        "for (int i = 0; i < 9;) { STEP if (t >= 100.0) break; } return d;",
        "for (int i = 0; i < 999; ++i) { STEP if (t >= 100.0) break; } return d;",
        "while (t < 100.0) { STEP } return d;", "while (advance(t, d)) {} return d;"}) {
    const ShaderSource source{"march.comp", fmt::format(R"(layout(local_size_x = 8) in;
layout(std430) buffer Results {{ float results[]; }};
#define STEP d = t * 0.5 + 1.0; t += d;
bool advance(inout float t, out float d) {{ STEP return t < 100.0; }}
float march(float t) {{ float d = 0.0; {} }}
void main() {{ results[gl_GlobalInvocationID.x] = march(float(gl_GlobalInvocationID.x)); }})",
                                                        loop)};
    EXPECT_EQ(onGpu(source, kInvocations), expected) << loop;
  }
}

/// Integer programs dense with copies, aliasing, branches and calls.
class RandomProgram {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed) {}

  std::string text() {
    std::string text = R"(layout(local_size_x = 8) in;
layout(std430) buffer Results { float results[]; };
struct S { uvec3 v; uint list[4]; };
const uint table[] = uint[](11u, 22u, 33u, 44u);
uint g = 1u;
)";
    for (; functions_ < 3; ++functions_) {
      text += fmt::format("uint f{}(uint a, inout uvec3 v, inout S s) {{ uint b = g; S t = s;\n",
                          functions_);
      text += block(2);
      text += "return a ^ b ^ t.v.y ^ t.list[1]; }\n";
    }
    return text + R"(void main() {
  uint i = gl_GlobalInvocationID.x;
  uvec3 v = uvec3(i, 3u * i + 1u, 7u);
  S s = S(v.zxy, uint[](i, 2u, 5u, i * i));
  uint h = f0(i, v, s);
  h += f1(h, v, s);
  h += f2(h, v, s);
  h += g + v.x + 3u * v.y + 5u * v.z + 7u * s.v.x + 9u * s.v.z + s.list[0] + 11u * s.list[3];
  results[i] = float(h % 1000003u);
})";
  }

 private:
  /// Picks a form, and fills in each @ and a letter: Expression, Place, Condition, Block, Function.
  std::string expand(const std::vector<std::string_view>& forms, int depth) {
    const std::string_view form = forms[random_() % forms.size()];
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i) {
      const char kind = form[i] == '@' ? form[++i] : '\0';
      if (kind == '\0') text += form[i];
      if (kind == 'E') text += expression(2);
      if (kind == 'e') text += expression(depth - 1);
      if (kind == 'P') text += place();
      if (kind == 'C')
        text += expand({"(@e & 1u) == 0u", "@e < @e", "@e > 9u && @e % 3u != 0u"}, 1);
      if (kind == 'B') text += block(depth - 1);
      if (kind == 'F') text += fmt::format("f{}", random_() % functions_);
    }
    return text;
  }

  std::string place() {
    return expand({"a", "b", "g", "v.x", "v.z", "v[a % 3u]", "s.v.y", "s.list[b & 3u]", "t.v.x",
                   "t.list[2]", "t.list[g & 3u]"},
                  0);
  }

  std::string expression(int depth) {
    if (depth <= 0) return place();
    return expand({"@P", "(@e + @e)", "(@e * 5u - @e)", "(@e ^ @e >> 3)", "table[@e & 3u]",
                   "(@C ? @e : @e)", "min(@e, @e)"},
                  depth);
  }

  std::string block(int depth) {
    std::vector<std::string_view> forms{"@P = @E;",
                                        "@P += @E;",
                                        "@P++;",
                                        "v = v.yzx;",
                                        "v.zx = s.v.xy + a;",
                                        "t = s;",
                                        "s.list = t.list;",
                                        "{ uint c = a; a = b; b = c; }"};
    if (functions_ > 0 && depth != 1) forms.emplace_back("{ uint c = @F(@E, v, t); b += c; }");
    if (depth > 0) {
      forms.insert(forms.end(),
                   {"if (@C) { @B } else { @B }", "if (@C) { @B return @E; }",
                    "for (uint i = 0u; i < 3u; ++i) { if (@C) continue; @B if (@C) break; }",
                    "{ uint n = 0u; do { @B } while (++n < 2u && @C); }",
                    "switch (@E & 3u) { case 0u: @B break; case 1u: @B default: @B }"});
    }
    std::string text;
    for (int i = 0; i < 2 + 2 * depth; ++i) text += expand(forms, depth) + "\n";
    return text;
  }

  std::mt19937 random_;
  unsigned functions_ = 0;
};

TEST(Pipeline, RandomProgramsGiveTheSameOnTheCpu) {
  for (unsigned seed = 14; seed < 17; ++seed) {
    const ShaderSource source{"random.comp", RandomProgram(seed).text()};
    EXPECT_EQ(onGpu(source, kInvocations), onCpu(source, kInvocations)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace farfield
