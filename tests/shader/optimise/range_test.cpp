// Interval arithmetic against the processor's own floats.

#include "shader/optimise/range.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "core/denormals.hpp"

namespace farfield::ir {
namespace {

constexpr float kHuge = std::numeric_limits<float>::max();
constexpr float kTiny = std::numeric_limits<float>::min();
constexpr float kNoNumber = std::numeric_limits<float>::quiet_NaN();

struct Member {
  float value = 0;
  Range range;
};

/// A value, and the least range that holds it and up to two others.
Member randomMember(std::mt19937& random) {
  const auto number = [&] {
    constexpr float kSizes[] = {0,     kTiny, 2 * kTiny, 0x1p-63F,         0.5F,  1,
                                1.25F, 3,     0x1p64F,   Range::kInfinity, kHuge, kNoNumber};
    if (random() % 4 == 0) return std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    const float size = kSizes[random() % std::size(kSizes)];
    return random() % 2 == 0 ? size : -size;
  };
  Member member{.value = number()};
  member.range = Range::of(member.value);
  for (auto more = random() % 3; more > 0; --more) {
    member.range = unite(member.range, Range::of(number()));
  }
  if (std::abs(member.value) < kTiny) member.value = 0;
  return member;
}

bool isWithin(float value, const Range& range) {
  return std::isnan(value) ? range.nan : range.holds(value);
}

TEST(Ranges, HoldEveryResult) {
  std::mt19937 random(1);
  const FlushDenormals flush;
  for (int i = 0; i < 300'000; ++i) {
    const auto [x, a] = randomMember(random);
    const auto [y, b] = randomMember(random);
    const std::pair<float, Range> results[] = {{-x, -a},
                                               {x + y, a + b},
                                               {x * y, a * b},
                                               {x / y, a / b},
                                               {x * x, square(a)},
                                               {std::abs(x), absolute(a)},
                                               {std::sqrt(x), squareRoot(a)},
                                               {std::floor(x), rounded(a)},
                                               {std::ceil(x), rounded(a)},
                                               {std::isnan(x) || y < x ? y : x, minimum(a, b)},
                                               {std::isnan(x) || y > x ? y : x, maximum(a, b)},
                                               {x < y, less(a, b, false)},
                                               {x <= y, less(a, b, true)},
                                               {x == y, equal(a, b)}};
    for (int operation = 0; const auto& [value, range] : results) {
      ASSERT_TRUE(isWithin(value, range)) << "operation " << operation << " of " << x << ", " << y;
      ++operation;
    }
  }
}

TEST(Ranges, AreTightEnoughToDropGuards) {
  const Range any;
  EXPECT_EQ(square(any) + square(any), (Range{0, Range::kInfinity, true}));
  EXPECT_EQ(minimum(maximum(any, Range::of(0.25F)), Range::of(1)), (Range{0.25F, 1, false}));
  EXPECT_EQ(Range::of(1) / Range({0.25F, 2, false}), (Range{0.5F, 4, false}));
  EXPECT_EQ(less(absolute(any), Range::of(0), false), Range::of(0));
}

}  // namespace
}  // namespace farfield::ir
