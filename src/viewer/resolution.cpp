#include "viewer/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace farfield::viewer {

void Resolution::record(double milliseconds) {
  // A change of size restarts the effects' history, so the two thresholds lie well apart.
  constexpr double kTooSlow = 1.5 * kBudgetMilliseconds;
  const double before = std::exchange(last_, milliseconds);
  if (before == 0) return;
  const auto fitting = [&](double cost) {
    const double wanted = std::ceil(divisor_ * std::sqrt(cost / kBudgetMilliseconds));
    return static_cast<int>(std::clamp<double>(wanted, 1, kCoarsest));
  };
  const auto [least, most] = std::minmax(before, milliseconds);
  const int next = least > kTooSlow ? fitting(least) : std::min(divisor_, fitting(most));
  if (std::exchange(divisor_, next) != next) last_ = 0;
}

Extent divided(Extent size, int divisor) {
  const auto side = [&](int pixels) { return std::max(1, (pixels + divisor / 2) / divisor); };
  return {side(size.width), side(size.height)};
}

}  // namespace farfield::viewer
