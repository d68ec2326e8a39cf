#include "gl/driver_trials.hpp"

#include <unistd.h>

#include <set>

#include "core/embedded.hpp"
#include "shader/cache_entry.hpp"

namespace farfield::gl {

Hash driverKey(const Device& device) {
  const DriverInfo& driver = device.driver();
  Hash key = hashOf(shaderCompilerFingerprint());
  key = key.then(driver.vendor).then(driver.renderer).then(driver.version);
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path.starts_with("shaders/math/") || file.path.starts_with("shaders/conformance/")) {
      key = key.then(file.text);
    }
  }
  // A software driver's code also follows the processor and the environment.
  key = key.then(__builtin_cpu_supports("fma") ? "fma" : "");
  key = key.then(__builtin_cpu_supports("sse4.1") ? "sse4.1" : "");
  std::set<std::string_view> settings;
  for (char** each = environ; *each != nullptr; ++each) {
    for (const char* prefix : {"GALLIUM_", "GALLIVM_", "LP_", "MESA_", "NIR_", "__GL_"}) {
      if (std::string_view(*each).starts_with(prefix)) settings.insert(*each);
    }
  }
  for (const std::string_view setting : settings) key = key.then(setting);
  return key;
}

std::vector<std::uint32_t> runSuite(Device& device, std::span<const suite::Operation> operations,
                                    std::span<const suite::Case> cases,
                                    const CompileOptions& options) {
  const Program program(device, compileShader(suite::shaderFor(operations), options));
  const Buffer inputs(device, "cases", bytesOf(cases));
  const Buffer results(device, "results", operations.size() * cases.size() * sizeof(std::uint32_t));
  const Texture2D halves(device, "halves", Format::RGBA16F, suite::halvesFor(cases.size()));
  device.dispatch(program, {{"Cases", inputs}, {"Results", results}, {"halves", halves}},
                  static_cast<int>(cases.size()));
  return results.read<std::uint32_t>();
}

DriverTraits measureArithmetic(Device& device, const DiskCache& cache) {
  const Hash key = driverKey(device).then("arithmetic, extremes and selections");
  return compileCached<DriverTraits>(cache, key, SourceFiles(), [&](SourceFiles&) {
    constexpr int kTrialCases = 32768;
    const std::vector<suite::Case> cases = suite::cases(kTrialCases);
    DriverTraits traits;
    const auto isExact = [&](const char* expression) {
      const suite::Operation operation[] = {{"", expression}};
      return runSuite(device, operation, cases, {.traits = traits}) ==
             suite::evaluate(operation, cases);
    };
    const auto choose = [&](Rounding& way, const char* expression) {
      for (const Rounding cheaper : {Rounding::Native, Rounding::Fused}) {
        way = cheaper;
        if (isExact(expression)) return;
      }
      way = Rounding::Portable;
    };
    // A driver may treat a shared divisor, a reciprocal or a constant differently.
    choose(traits.division, "vec4(x / y, z / y, 1.0 / x, x / 3.0)");
    choose(traits.squareRoot, "vec2(sqrt(x), inversesqrt(y))");
    traits.ignoresNan = true;
    traits.ignoresNan =
        isExact("vec4(min(x, y), max(z, w), clamp(x, 0.0, 1.0), max(0.0, y))") &&
        isExact("vec4(min(1.0, x), max(-abs(y), y), clamp(x, y, z), min(w, w * w))");
    traits.keepsSelections = true;
    traits.keepsSelections =
        isExact("vec4(x < y ? x : y, z > w ? z : w, min(y, z), clamp(x, 0.0, 1.0))") &&
        isExact("vec4(1.0 < x ? 1.0 : x, -1.0 > y ? -1.0 : y, exp2(z), atan(w))");
    return traits;
  });
}

}  // namespace farfield::gl
