// Quotients and roots that lie next to the middle of two floats. Only there does the last step of
// the portable ways decide anything, and random inputs never come so near.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <glm/vec2.hpp>

#include <cmath>

#include "shader/compiler.hpp"
#include "shader/evaluator.hpp"

namespace farfield {
namespace {

std::vector<glm::vec2> numbersWithNearlyTiedRoots() {
  std::vector<glm::vec2> numbers;
  for (double middle = 1 + 0x1p-24; middle < 2; middle += 0x1p-23) {
    const auto square = static_cast<float>(middle * middle);
    if (std::abs(square - middle * middle) < 0x1p-40) numbers.emplace_back(square, 0);
  }
  return numbers;
}

/// Pairs of whole numbers whose quotient, times 2^24, is an odd number plus or minus 1 / divisor.
std::vector<glm::vec2> nearlyTiedFractions() {
  constexpr std::uint64_t kUnit = 1 << 24;
  std::vector<glm::vec2> fractions;
  for (std::uint64_t divisor = kUnit / 2 + 1; divisor < kUnit; divisor += 4002) {
    // Newton's method for the inverse modulo a power of two.
    std::uint64_t inverse = divisor;
    for (int step = 0; step < 3; ++step) inverse *= 2 - divisor * inverse;
    for (const std::uint64_t odd : {kUnit + inverse % kUnit, 2 * kUnit - inverse % kUnit}) {
      const std::uint64_t dividend = (odd * divisor + 1) / kUnit;
      fractions.emplace_back(dividend, divisor);
    }
  }
  return fractions;
}

/// `call` for each pair, with the step before the last pushed by `push` of a unit. Left alone, that
/// step seldom or never errs upwards, so half of the last would go untried.
std::vector<glm::vec2> pushedResults(std::string_view call, std::vector<glm::vec2> pairs,
                                     double push) {
  const std::string text = fmt::format(R"(
    layout(local_size_x = 1) in;
    layout(std430) buffer Pairs {{ vec2 pairs[]; }};
    #define roundEven(units) floor((units) + {:.2f})
    #include "math/primitives.glsl"
    void main() {{
      vec2 pair = pairs[gl_WorkGroupID.x];
      pairs[gl_WorkGroupID.x].x = {};
    }})",
                                       0.5 + push, call);
  Evaluator evaluator(compileShader({.file = "pushed", .text = text}, {.math = Math::Native}));
  evaluator.bindOutput("Pairs", std::as_writable_bytes(std::span(pairs)));
  evaluator.runInvocations(pairs.size());
  return pairs;
}

TEST(ExactRounding, NearlyTiedRootsAreRightFromEitherSide) {
  const std::vector<glm::vec2> numbers = numbersWithNearlyTiedRoots();
  ASSERT_GT(numbers.size(), 50U);
  for (const double push : {-0.25, 0.0, 0.25}) {
    const std::vector<glm::vec2> roots = pushedResults("portableRoot(pair.x)", numbers, push);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      ASSERT_EQ(roots[i].x, std::sqrt(numbers[i].x)) << "case " << i << ", pushed by " << push;
    }
  }
}

TEST(ExactRounding, NearlyTiedQuotientsAreRightFromEitherSide) {
  const std::vector<glm::vec2> pairs = nearlyTiedFractions();
  for (const double push : {-0.25, 0.0, 0.25}) {
    const std::vector<glm::vec2> quotients =
        pushedResults("portableQuotient(pair.x, pair.y)", pairs, push);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      ASSERT_EQ(quotients[i].x, pairs[i].x / pairs[i].y) << "case " << i << ", pushed by " << push;
    }
  }
}

}  // namespace
}  // namespace farfield
