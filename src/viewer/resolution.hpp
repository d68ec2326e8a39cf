#pragma once

#include "core/extent.hpp"

namespace farfield::viewer {

/// Chooses what to divide the window's sides by, so that a moving picture keeps up.
class Resolution {
 public:
  static constexpr double kBudgetMilliseconds = 40;
  static constexpr int kCoarsest = 16;

  explicit Resolution(int divisor = 1) : divisor_(divisor) {}

  int divisor() const { return divisor_; }
  /// Takes what a picture at that divisor cost. One slow frame changes nothing.
  void record(double milliseconds);

 private:
  int divisor_;
  double last_ = 0;
};

/// The next step towards 1, for a picture at rest.
constexpr int refined(int divisor) { return divisor < 4 ? 1 : divisor / 2; }

/// Never empty.
Extent divided(Extent size, int divisor);

}  // namespace farfield::viewer
