#include "mesh/shapes.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "core/error.hpp"
#include "core/host_math.hpp"
#include "core/names.hpp"

namespace farfield::mesh {
namespace {

constexpr int kMaxDetail = 2048;

void checkDetail(std::string_view what, int count) {
  if (count < 1 || count > kMaxDetail) {
    fail("a shape has 1 to {} {}, not {}", kMaxDetail, what, count);
  }
}

class Builder {
 public:
  void vertex(const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv) {
    positions_.push_back(position);
    normals_.push_back(normal);
    uvs_.push_back(uv);
  }

  /// A flat polygon, anticlockwise, all of which its first corner sees. Its texture stands upright.
  void face(std::span<const glm::dvec3> corners) {
    const glm::dvec3 normal =
        glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    const bool level = normal.x == 0 && normal.z == 0;
    const glm::dvec3 right =
        level ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(normal.z, 0, -normal.x));
    glm::dvec3 up = glm::cross(normal, right);
    up /= std::abs(up.y) + std::abs(up.z);  // A slope takes the whole texture once.
    const std::size_t first = positions_.size();
    for (const glm::dvec3& corner : corners) {
      vertex(corner, normal, {0.5 + glm::dot(corner, right), 0.5 - glm::dot(corner, up)});
    }
    for (std::size_t i = 2; i < corners.size(); ++i) triangle(first, first + i - 1, first + i);
  }

  /// Joins all the vertices, as rows that run to the right, from the top down.
  void grid(std::size_t rowLength) {
    for (std::size_t top = 0; top + rowLength < positions_.size(); ++top) {
      if ((top + 1) % rowLength == 0) continue;
      triangle(top, top + rowLength, top + 1);
      triangle(top + 1, top + rowLength, top + rowLength + 1);
    }
  }

  Primitive finish() {
    const Box bounds = boundsOf(positions_);
    return {.indices = std::move(indices_),
            .positions = std::move(positions_),
            .normals = std::move(normals_),
            .uvs = {std::move(uvs_), {}},
            .bounds = bounds};
  }

 private:
  void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const bool atPole = positions_[a] == positions_[c] || positions_[b] == positions_[c];
    if (!atPole) indices_.insert(indices_.end(), {a, b, c});
  }

  std::vector<std::uint32_t> indices_;
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec2> uvs_;
};

/// Sweeps an outline along X. Its points are (z, y), anticlockwise as seen from -X.
Primitive prism(const std::vector<glm::dvec2>& outline) {
  const auto corner = [&](double x, std::size_t index) {
    const glm::dvec2& point = outline[index % outline.size()];
    return glm::dvec3(x, point.y, point.x);
  };
  Builder builder;
  std::vector<glm::dvec3> left;
  std::vector<glm::dvec3> right;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    builder.face(
        std::array{corner(-0.5, i), corner(0.5, i), corner(0.5, i + 1), corner(-0.5, i + 1)});
    left.push_back(corner(-0.5, i));
    right.push_back(corner(0.5, outline.size() - i));
  }
  builder.face(left);
  builder.face(right);
  return builder.finish();
}

/// Two hemispheres and the cylinder between them, 1 m tall in all. The seam is at the back.
Primitive roundedColumn(double radius, int segments) {
  checkDetail("segments", segments);
  const int quarter = (segments + 3) / 4;
  const double shaft = 1 - 2 * radius;
  const double halfTurn = std::numbers::pi * radius;
  Builder builder;
  const auto ring = [&](int row, bool lower) {
    const host::SinCos tilt = host::sinCosDegrees(90.0 * row / quarter);
    const double v = (halfTurn * row / (2 * quarter) + (lower ? shaft : 0)) / (halfTurn + shaft);
    const glm::dvec3 center(0, lower ? -shaft / 2 : shaft / 2, 0);
    for (int column = 0; column <= 4 * quarter; ++column) {
      const host::SinCos turn = host::sinCosDegrees(90.0 * column / quarter);
      const glm::dvec3 normal(-turn.sin * tilt.sin, tilt.cos, -turn.cos * tilt.sin);
      builder.vertex(center + radius * normal, normal, {column / (4.0 * quarter), v});
    }
  };
  for (int row = 0; row <= quarter; ++row) ring(row, false);
  for (int row = shaft > 0 ? quarter : quarter + 1; row <= 2 * quarter; ++row) ring(row, true);
  builder.grid(4 * quarter + 1);
  return builder.finish();
}

}  // namespace

Primitive cube() { return stairs(1); }

Primitive sphere(int segments) { return roundedColumn(0.5, segments); }

Primitive capsule(int segments) { return roundedColumn(0.25, segments); }

Primitive wedge() { return prism({{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}}); }

Primitive plane(int cells) {
  checkDetail("cells", cells);
  Builder builder;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const glm::dvec2 uv = glm::dvec2(column, row) / static_cast<double>(cells);
      builder.vertex({uv.x - 0.5, 0, uv.y - 0.5}, {0, 1, 0}, uv);
    }
  }
  builder.grid(cells + 1);
  return builder.finish();
}

Primitive stairs(int steps) {
  checkDetail("steps", steps);
  const auto level = [&](int step) { return static_cast<double>(step) / steps - 0.5; };
  std::vector<glm::dvec2> outline{{-0.5, -0.5}, {0.5, -0.5}};
  for (int step = 1; step <= steps; ++step) {
    outline.emplace_back(-level(step - 1), level(step));
    outline.emplace_back(-level(step), level(step));
  }
  return prism(outline);
}

std::span<const std::string> shapeNames() {
  static const std::string names[] = {"cube", "sphere", "plane", "capsule", "wedge", "stairs"};
  return names;
}

Primitive shapeNamed(std::string_view typed, int detail) {
  const std::string name = lowerCase(typed);
  if (name == "cube") return cube();
  if (name == "sphere") return detail ? sphere(detail) : sphere();
  if (name == "plane") return detail ? plane(detail) : plane();
  if (name == "capsule") return detail ? capsule(detail) : capsule();
  if (name == "wedge") return wedge();
  if (name == "stairs") return detail ? stairs(detail) : stairs();
  fail("no mesh shape '{}'{}", typed, didYouMean(typed, shapeNames()));
}

}  // namespace farfield::mesh
