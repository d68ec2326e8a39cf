#pragma once

#include <limits>

namespace farfield::ir {

/// Interval arithmetic on the floats of the exact model, in which denormals and -0 are zero.
/// Rounding never reverses an order, so a result's bounds are the same operation on the bounds.
struct Range {
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();

  /// Inclusive. It holds no number if `low` is the greater. A bool is 0 or 1.
  float low = -kInfinity;
  float high = kInfinity;
  bool nan = true;

  static Range of(float value);
  static Range none() { return {kInfinity, -kInfinity, false}; }

  bool hasNumbers() const { return low <= high; }
  bool holds(float number) const { return low <= number && number <= high; }
  bool isFinite() const { return low > -kInfinity && high < kInfinity; }
  /// Whether every number in it lies between these, by size.
  bool hasSizes(float least, float most) const;

  bool operator==(const Range&) const = default;
};

Range unite(const Range& a, const Range& b);
Range intersect(const Range& a, const Range& b);

Range operator-(const Range& a);
Range operator+(const Range& a, const Range& b);
Range operator*(const Range& a, const Range& b);
Range operator/(const Range& a, const Range& b);
Range absolute(const Range& a);
Range square(const Range& a);
Range squareRoot(const Range& a);
Range minimum(const Range& a, const Range& b);
Range maximum(const Range& a, const Range& b);
/// Rounded to a whole number in any direction.
Range rounded(const Range& a);

Range truth(bool mayBeFalse, bool mayBeTrue);
Range less(const Range& a, const Range& b, bool orEqual);
Range equal(const Range& a, const Range& b);

}  // namespace farfield::ir
