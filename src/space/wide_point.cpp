#include "space/wide_point.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace farfield {
namespace {

WidePoint exactProduct(const glm::dvec3& column, double factor) {
  WidePoint product(column * factor);
  for (int axis = 0; axis < 3; ++axis) {
    product.fine[axis] = std::fma(column[axis], factor, -product.coarse[axis]);
  }
  return product;
}

}  // namespace

WidePoint WidePoint::sum(const glm::dvec3& a, const glm::dvec3& b) {
  WidePoint total(a + b);
  const glm::dvec3 takenOfB = total.coarse - a;
  total.fine = (a - (total.coarse - takenOfB)) + (b - takenOfB);
  return total;
}

WidePoint WidePoint::operator+(const WidePoint& other) const {
  const WidePoint large = sum(coarse, other.coarse);
  const WidePoint small = sum(fine, other.fine);
  const WidePoint most = sum(large.coarse, large.fine + small.coarse);
  return sum(most.coarse, most.fine + small.fine);
}

WidePoint WidePoint::operator-(const WidePoint& other) const {
  WidePoint opposite(-other.coarse);
  opposite.fine = -other.fine;
  return *this + opposite;
}

WidePoint WidePoint::snapped(double step) const {
  // Halves go up, so that moving a point by whole steps moves the result by the same.
  const glm::dvec3 below = glm::floor(coarse / step) * step;
  return sum(below, glm::floor(from(below) / step + 0.5) * step);
}

WidePoint WidePoint::remainder(const glm::dvec3& period) const {
  const auto restOf = [&](const glm::dvec3& part) {
    return glm::dvec3(std::remainder(part.x, period.x), std::remainder(part.y, period.y),
                      std::remainder(part.z, period.z));
  };
  return sum(restOf(coarse), restOf(fine));
}

WidePoint operator*(const glm::dmat3& linear, const WidePoint& point) {
  if (linear == glm::dmat3(1)) return point;
  WidePoint image(linear * point.fine);
  for (int axis = 0; axis < 3; ++axis) {
    image = image + exactProduct(linear[axis], point.coarse[axis]);
  }
  return image;
}

WidePoint WideTransform::preimage(const WidePoint& image) const {
  const WidePoint offset = image - translation;
  if (linear == glm::dmat3(1)) return offset;
  // The inverse is itself rounded, so a second pass maps what the first one missed.
  const glm::dmat3 inverse = glm::inverse(linear);
  const glm::dvec3 guess = inverse * offset.coarse;
  return WidePoint::sum(guess, inverse * offset.from(linear * WidePoint(guess)));
}

}  // namespace farfield
