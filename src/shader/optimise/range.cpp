#include "shader/optimise/range.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>

namespace farfield::ir {
namespace {

constexpr float kSmallestNormal = std::numeric_limits<float>::min();

/// A double has room for any sum, product, quotient or root of floats to be rounded again safely.
Range roundedToFloat(double value) {
  if (value == 0) return {0, 0, false};
  if (std::abs(value) >= kSmallestNormal) return Range::of(static_cast<float>(value));
  return value < 0 ? Range{-kSmallestNormal, 0, false} : Range{0, kSmallestNormal, false};
}

/// For an operation that is monotonic in each operand. Next to a corner that is NaN, a product or
/// a quotient is either zero or as at another corner.
template <class Operation>
Range overCorners(const Range& a, const Range& b, bool makesNan, Operation operation) {
  Range result = Range::none();
  if (a.hasNumbers() && b.hasNumbers()) {
    for (const double first : {a.low, a.high}) {
      for (const double second : {b.low, b.high}) {
        const double corner = operation(first, second);
        result = unite(result, roundedToFloat(std::isnan(corner) ? 0 : corner));
      }
    }
  }
  result.nan = a.nan || b.nan || makesNan;
  return result;
}

}  // namespace

Range Range::of(float value) {
  if (std::isnan(value)) return {kInfinity, -kInfinity, true};
  const bool isZero = (std::bit_cast<std::uint32_t>(value) & 0x7F80'0000) == 0;
  return {isZero ? 0 : value, isZero ? 0 : value, false};
}

bool Range::hasSizes(float least, float most) const {
  const Range sizes = absolute(*this);
  return sizes.low >= least && sizes.high <= most;
}

Range unite(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.nan || b.nan};
}

Range intersect(const Range& a, const Range& b) {
  Range both{std::max(a.low, b.low), std::min(a.high, b.high)};
  if (!both.hasNumbers()) both = Range::none();
  both.nan = a.nan && b.nan;
  return both;
}

Range operator-(const Range& a) { return {-a.high, -a.low, a.nan}; }

Range operator+(const Range& a, const Range& b) {
  constexpr float kUp = Range::kInfinity;
  const bool cancels = (a.holds(kUp) && b.holds(-kUp)) || (a.holds(-kUp) && b.holds(kUp));
  return overCorners(a, b, cancels, std::plus());
}

Range operator*(const Range& a, const Range& b) {
  const bool makesNan = (a.holds(0) && !b.isFinite()) || (b.holds(0) && !a.isFinite());
  return overCorners(a, b, makesNan, std::multiplies());
}

Range operator/(const Range& a, const Range& b) {
  if (b.low < 0 && b.high >= 0) return {};
  const bool makesNan = (a.holds(0) && b.holds(0)) || (!a.isFinite() && !b.isFinite());
  return overCorners(a, b, makesNan, [](double x, double y) { return x / (y == 0 ? 0 : y); });
}

Range absolute(const Range& a) {
  if (!a.hasNumbers()) return a;
  return {std::max({0.0F, a.low, -a.high}), std::max(-a.low, a.high), a.nan};
}

Range square(const Range& a) {
  Range result = absolute(a) * absolute(a);
  result.nan = a.nan;
  return result;
}

Range squareRoot(const Range& a) {
  if (a.high < 0) return {Range::kInfinity, -Range::kInfinity, a.nan || a.hasNumbers()};
  return {std::sqrt(std::max(a.low, 0.0F)), std::sqrt(a.high), a.nan || a.low < 0};
}

Range minimum(const Range& a, const Range& b) {
  Range result = Range::none();
  if (a.hasNumbers() && b.hasNumbers()) result = {std::min(a.low, b.low), std::min(a.high, b.high)};
  if (a.nan) result = unite(result, b);
  if (b.nan) result = unite(result, a);
  result.nan = a.nan && b.nan;
  return result;
}

Range maximum(const Range& a, const Range& b) { return -minimum(-a, -b); }

Range rounded(const Range& a) { return {std::floor(a.low), std::ceil(a.high), a.nan}; }

Range truth(bool mayBeFalse, bool mayBeTrue) {
  return unite(mayBeFalse ? Range::of(0) : Range::none(), mayBeTrue ? Range::of(1) : Range::none());
}

Range less(const Range& a, const Range& b, bool orEqual) {
  if (!a.hasNumbers() || !b.hasNumbers()) return truth(a.nan || b.nan, false);
  return truth(a.nan || b.nan || (orEqual ? a.high > b.low : a.high >= b.low),
               orEqual ? a.low <= b.high : a.low < b.high);
}

Range equal(const Range& a, const Range& b) {
  const Range both = unite(a, b);
  return truth(both.nan || both.low < both.high, intersect(a, b).hasNumbers());
}

}  // namespace farfield::ir
