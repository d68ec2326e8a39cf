#include <benchmark/benchmark.h>

#include "shader/evaluator.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

constexpr const char* kBulb = R"(
uniform float power = 7.3;
float field(vec3 p) {
  vec3 z = p;
  float r = length(z), slope = 1.0;
  for (int i = 0; i < 8 && r < 4.0; ++i) {
    float polar = acos(z.z / r) * power, azimuth = atan(z.y, z.x) * power;
    float growth = pow(r, power - 1.0);
    slope = power * growth * slope + 1.0;
    z = growth * r * vec3(sin(polar) * vec2(cos(azimuth), sin(azimuth)), cos(polar)) + p;
    r = length(z);
  }
  return 0.5 * log(r) * r / slope;
})";

constexpr const char* kSphere = "float field(vec3 p) { return length(p) - 1.0; }";

constexpr const char* kHost = R"(
layout(std430) buffer Result { float result; };
vec4 pluginParameters(int slot) { return vec4(7.3); }
float linked(vec3 p);
void main() { result = linked(vec3(0.3, 0.2, 0.1)); })";

/// A field, with the standard library in scope.
struct Field {
  Field(const char* text, bool cached)
      : file(folder.write("field.glsl", text)), cache(cached ? folder / "cache" : "") {}

  std::shared_ptr<const Plugin> load() const {
    return loadPlugin({.file = file, .prelude = "shaders/library.glsl"}, cache);
  }
  CompiledShader compile() const {
    return compileShader({"host.comp", kHost, {}, {{plugin, "float field(vec3)", "linked"}}},
                         {.traits = kHostTraits}, cache);
  }

  test::ScratchFolder folder;
  std::string file;
  DiskCache cache;
  std::shared_ptr<const Plugin> plugin = load();
};

void loadField(benchmark::State& state, bool cached) {
  const Field field(kBulb, cached);
  for ([[maybe_unused]] auto each : state) benchmark::DoNotOptimize(field.load());
}

void compileField(benchmark::State& state, bool cached) {
  const Field field(kBulb, cached);
  for ([[maybe_unused]] auto each : state) benchmark::DoNotOptimize(field.compile());
}

void decodeField(benchmark::State& state) {
  const CompiledShader shader = Field(kBulb, false).compile();
  for ([[maybe_unused]] auto each : state) benchmark::DoNotOptimize(Evaluator(shader));
}

void evaluateField(benchmark::State& state, const char* text) {
  Evaluator evaluator(Field(text, false).compile());
  float result = 0;
  evaluator.bindOutput("Result", std::as_writable_bytes(std::span(&result, 1)));
  for ([[maybe_unused]] auto each : state) evaluator.runInvocations(1);
}

BENCHMARK_CAPTURE(loadField, cold, false);
BENCHMARK_CAPTURE(loadField, warm, true);
BENCHMARK_CAPTURE(compileField, cold, false);
BENCHMARK_CAPTURE(compileField, warm, true);
BENCHMARK(decodeField);
BENCHMARK_CAPTURE(evaluateField, sphere, kSphere);
BENCHMARK_CAPTURE(evaluateField, bulb, kBulb);

}  // namespace
}  // namespace farfield
