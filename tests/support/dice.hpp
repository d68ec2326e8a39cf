#pragma once

#include <glm/geometric.hpp>

#include <random>
#include <vector>

namespace farfield::test {

/// Seeded numbers that are the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed = 1) : random_(seed) {}

  int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
  double between(double low, double high) { return low + (high - low) * below(1 << 20) * 0x1p-20; }
  glm::dvec3 triple(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  glm::dvec3 direction() { return glm::normalize(triple(-1, 1)); }

  /// In a cube about the origin.
  std::vector<glm::dvec3> points(std::size_t count, double halfSide) {
    std::vector<glm::dvec3> points(count);
    for (glm::dvec3& point : points) point = triple(-halfSide, halfSide);
    return points;
  }

 private:
  std::mt19937 random_;
};

}  // namespace farfield::test
