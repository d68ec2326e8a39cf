#include "gl/driver_trials.hpp"

#include <unistd.h>

#include <set>

#include "core/embedded.hpp"
#include "gl/loop_limit.hpp"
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

namespace {

/// Finds the traits one at a time, each with those before it in force.
class Trials {
 public:
  explicit Trials(Device& device) : device_(device) {}

  DriverTraits run() {
    // These change only what is quickest, so there is nothing to try.
    traits_.selectsQuickly = device_.driver().isSoftware();
    traits_.sharesCounters = device_.driver().isSoftware() && !measureLoopLimit(device_);
    traits_.readsUniformsFreely = !device_.driver().isSoftware();

    allow(traits_.ignoresNan,
          {"vec4(min(x, y), max(z, w), clamp(x, 0.0, 1.0), max(0.0, y))",
           "vec4(min(1.0, x), max(-abs(y), y), clamp(x, y, z), min(w, w * w))"});
    // A driver may treat a shared divisor, a reciprocal or a constant differently.
    choose(traits_.division, "vec4(x / y, z / y, 1.0 / x, x / 3.0)", "everyReciprocal()");
    choose(traits_.squareRoot, "vec3(sqrt(x), inversesqrt(y), sqrt(abs(x)))", "everyRoot()");
    allow(traits_.keepsSelections,
          {"vec4(x < y ? x : y, z > w ? z : w, min(y, z), clamp(x, 0.0, 1.0))",
           "vec4(1.0 < x ? 1.0 : x, -1.0 > y ? -1.0 : y, exp2(z), atan(w))"});
    allow(traits_.keepsNegations, {"vec4(!(x > y), !(x >= y), branchOnNot(x, y), int(z < w) == 0)",
                                   "vec4(not(lessThan(u, v))) + float(!(x < 0.0 || y > 0.0))",
                                   "vec2(roundsUntilNot(x, y), elseIfSame(x, y))"});
    if (device_.driver().isSoftware()) return traits_;
    // llvmpipe has neither, and should not be kept waiting to show it.
    allow(traits_.keepsFractions, {"z < fract(fract(w))", "fract(fract(x))", "fract(x) < 1.0"});
    allow(traits_.saturates, {"int(x)", "uint(x)", "float(int(y))", "uint(float(m))"});
    return traits_;
  }

 private:
  static constexpr int kCases = 32768;

  bool isExact(std::initializer_list<const char*> expressions) {
    std::vector<suite::Operation> operations;
    for (const char* expression : expressions) operations.push_back({"", expression});
    return runSuite(device_, operations, cases_, {.traits = traits_}) ==
           suite::evaluate(operations, cases_);
  }

  void allow(bool& trait, std::initializer_list<const char*> expressions) {
    trait = true;
    trait = isExact(expressions);
  }

  /// The fused way rests on the hardware's estimates, so it must agree with the portable way on
  /// every significand. That would take the CPU evaluator too long.
  void choose(Rounding& way, const char* expression, const char* everySignificand) {
    way = Rounding::Native;
    if (isExact({expression})) return;
    const suite::Operation sweep[] = {{"", everySignificand}};
    way = Rounding::Portable;
    const std::vector<std::uint32_t> portable =
        runSuite(device_, sweep, cases_, {.traits = traits_});
    way = Rounding::Fused;
    if (isExact({expression}) &&
        runSuite(device_, sweep, cases_, {.traits = traits_}) == portable) {
      return;
    }
    way = Rounding::Portable;
  }

  Device& device_;
  const std::vector<suite::Case> cases_ = suite::cases(kCases);
  DriverTraits traits_;
};

}  // namespace

DriverTraits measureArithmetic(Device& device, const DiskCache& cache) {
  return compileCached<DriverTraits>(cache, driverKey(device).then("traits"), SourceFiles(),
                                     [&](SourceFiles&) { return Trials(device).run(); });
}

}  // namespace farfield::gl
