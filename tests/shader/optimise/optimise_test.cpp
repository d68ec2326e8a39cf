// The optimiser, against the same code without it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>

#include "shader/ir.hpp"
#include "shader/random_programs.hpp"

namespace farfield {
namespace {

/// Between them they take every path through the optimiser and the choice of primitives.
constexpr DriverTraits kKindsOfDriver[] = {{},
                                           {.division = Rounding::Fused,
                                            .squareRoot = Rounding::Fused,
                                            .ignoresNan = true,
                                            .saturates = true},
                                           {.division = Rounding::Native,
                                            .squareRoot = Rounding::Native,
                                            .ignoresNan = true,
                                            .overrunsLoops = true,
                                            .convertsSlowly = true,
                                            .selectsQuickly = true}};

void expectSameResults(const std::vector<suite::Operation>& operations) {
  const std::vector<suite::Case> cases = suite::cases(256);
  const std::vector<std::uint32_t> expected = suite::evaluate(operations, cases);
  for (const DriverTraits& traits : kKindsOfDriver) {
    const std::vector<std::uint32_t> actual =
        suite::evaluate(operations, cases, {.traits = traits});
    const auto at =
        static_cast<std::size_t>(std::ranges::mismatch(actual, expected).in1 - actual.begin());
    if (at == actual.size()) continue;
    const suite::Operation& culprit = operations[at / cases.size()];
    ADD_FAILURE() << culprit.definitions << culprit.expression << "\nin case " << at % cases.size()
                  << ", with " << nameOf(traits.division) << " division";
  }
}

TEST(Optimiser, ChangesNoOperation) { expectSameResults(suite::operations()); }

TEST(Optimiser, ChangesNoRandomExpression) { expectSameResults(suite::randomExpressions(3, 400)); }

TEST(Optimiser, ChangesNoRandomProgram) {
  test::RandomPrograms programs(1);
  for (int batch = 0; batch < 10; ++batch) expectSameResults(programs.take(10));
}

/// Every instruction of `main`, which holds `code`, after `definitions`.
std::vector<ir::Instruction> compiledMain(const std::string& code, const DriverTraits& traits,
                                          const std::string& definitions = "") {
  const std::string text =
      "layout(std140) uniform Fixed { vec4 given[4]; };\n"
      "layout(std430) buffer Data { float x; int n; };\n" +
      definitions + "\nvoid main() {" + code + "}";
  const ir::Module module(compileShader({"main.comp", text}, {.traits = traits}).spirv);
  return module.function(module.entryPoint).body;
}

std::ptrdiff_t countOf(spv::Op op, std::span<const ir::Instruction> code) {
  return std::ranges::count(code, op, &ir::Instruction::op);
}

TEST(Optimiser, TakesWhatACallRepeatsOutOfALoop) {
  const std::vector<ir::Instruction> code = compiledMain(
      "float t = x; for (int i = 0; i < n; ++i) t += field(t); x = t;", kKindsOfDriver[2], R"(
      struct Settings { float scale; float last; } settings;
      float parameter(int slot) { if (slot < 0) return 0.0; return given[slot].x; }
      float field(float t) {
        settings.scale = parameter(0) < 0.0 ? 2.0 : 3.0 / parameter(1);
        settings.last = t;
        return settings.last * sqrt(settings.scale);
      })");
  const std::span loop(std::ranges::find(code, spv::OpLoopMerge, &ir::Instruction::op), code.end());
  EXPECT_EQ(countOf(spv::OpFDiv, code), 1);
  EXPECT_EQ(countOf(spv::OpFMul, loop), 1);
  for (const spv::Op op : {spv::OpFDiv, spv::OpExtInst, spv::OpFunctionCall}) {
    EXPECT_EQ(countOf(op, loop), 0) << ir::nameOf(op);
  }
}

TEST(Optimiser, StopsInliningBeforeTheBackEndIsOverwhelmed) {
  std::string chain = "void f0() { if (x > 1.0) x *= 0.5; }\n";
  for (int i = 1; i <= 1000; ++i) {
    chain += fmt::format("void f{}() {{ if (x > 2.0) x -= 1.0; f{}(); }}\n", i, i - 1);
  }
  std::string calls;
  for (int i = 0; i < 6000; ++i) calls += "f0();";
  for (const std::string& code : {std::string("f1000();"), calls}) {
    EXPECT_GT(countOf(spv::OpFunctionCall, compiledMain(code, kHostTraits, chain)), 0);
  }
}

TEST(Optimiser, ReducesAnAngleOnceForSineAndCosine) {
  const auto products = [](const char* code) {
    return countOf(spv::OpFMul, compiledMain(code, kHostTraits));
  };
  // Four for the reduction, and one for its square.
  EXPECT_EQ(products("x = sin(given[0].x) + cos(given[0].x);") + 5,
            products("x = sin(given[0].x) + cos(given[0].y);"));
}

TEST(Optimiser, DropsTheGuardsThatCannotFire) {
  const auto size = [](const char* code) { return compiledMain(code, kKindsOfDriver[1]).size(); };
  EXPECT_LT(size("x = 1.0 / clamp(x, 0.5, 2.0);"), size("x = 1.0 / clamp(x, -0.5, 2.0);"));
  EXPECT_LT(size("x = sqrt(clamp(x, 0.5, 2.0));"), size("x = sqrt(clamp(x, 0.0, 2.0));"));
  EXPECT_LT(size("x = pow(max(x, 0.5), x);"), size("x = pow(max(x, -0.5), x);"));
  EXPECT_LT(size("float g = 1.0; for (int i = 0; i < n; ++i) g = g * abs(x) + 1.0; x = 1.0 / g;"),
            size("float g = 1.0; for (int i = 0; i < n; ++i) g = g * abs(x) - 1.0; x = 1.0 / g;"));
}

}  // namespace
}  // namespace farfield
