#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace farfield {

/// A point as the sum of two f64 vectors, which holds about 32 digits. It carries a position from
/// one frame to another, where a far offset would otherwise round the near part away.
struct WidePoint {
  glm::dvec3 coarse{0};
  /// What rounding to `coarse` leaves out.
  glm::dvec3 fine{0};

  WidePoint() = default;
  WidePoint(const glm::dvec3& point) : coarse(point) {}
  WidePoint(double x, double y, double z) : coarse(x, y, z) {}
  /// Exact.
  static WidePoint sum(const glm::dvec3& a, const glm::dvec3& b);

  WidePoint operator+(const WidePoint& other) const;
  WidePoint operator-(const WidePoint& other) const;
  /// The way here from `start`, rounded only after the large parts have cancelled.
  glm::dvec3 from(const WidePoint& start) const {
    return (coarse - start.coarse) + (fine - start.fine);
  }
  /// The nearest point whose coordinates are multiples of `step`, a power of two.
  WidePoint snapped(double step = 1) const;
  /// What is left, exactly, after taking away whole periods. It is at most one period from zero.
  WidePoint remainder(const glm::dvec3& period) const;

  bool operator==(const WidePoint&) const = default;
};

WidePoint operator*(const glm::dmat3& linear, const WidePoint& point);

/// An affine map that keeps the precision of wide points.
struct WideTransform {
  glm::dmat3 linear{1};
  WidePoint translation;

  WidePoint operator()(const WidePoint& point) const { return linear * point + translation; }
  /// The point that it maps to `image`.
  WidePoint preimage(const WidePoint& image) const;
};

}  // namespace farfield
