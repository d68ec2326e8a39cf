#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>

#include "scene/queries.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

using glm::dvec3;
using test::Dice;

Scene sceneOf(ShaderUse field) { return {.nodes = {{.field = std::move(field)}}}; }

/// Chaos magnifies rounding, so a few points close to the fractal may disagree.
void expectEstimates(const ShaderUse& field, const std::vector<dvec3>& points,
                     const std::function<double(dvec3)>& reference) {
  const std::vector<double> found = SceneQueries(sceneOf(field)).distances(points);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double expected = reference(points[i]);
    if (!(std::abs(found[i] - expected) < 2e-6 + 1e-3 * std::abs(expected))) ++wrong;
  }
  EXPECT_LE(wrong, points.size() / 100) << field.name;
}

double mandelbulbEstimate(const dvec3& c, double power) {
  dvec3 z = c;
  double derivative = 1;
  for (int i = 0; i < 7 && glm::length(z) < 3; ++i) {
    derivative = power * std::pow(glm::length(z), power - 1) * derivative + 1;
    const std::complex meridian = std::pow(std::complex(z.y, std::hypot(z.x, z.z)), power);
    const std::complex around = std::polar(1.0, power * std::arg(std::complex(z.z, z.x)));
    z = c +
        dvec3(meridian.imag() * around.imag(), meridian.real(), meridian.imag() * around.real());
  }
  const double radius = glm::length(z);
  return 0.5 * radius * std::log(radius) / derivative;
}

TEST(Mandelbulb, MatchesDoublePrecisionForAnyPower) {
  for (const double power : {8.0, 3.0, 5.37}) {
    std::vector<dvec3> outside = Dice().points(1500, 1.05);
    std::erase_if(outside, [&](const dvec3& p) {
      return mandelbulbEstimate(p, power) < 0 || glm::length(p) > 1.2;
    });
    ASSERT_GT(outside.size(), 300);
    expectEstimates({"mandelbulb", {{"power", power}}}, outside,
                    [&](const dvec3& p) { return mandelbulbEstimate(p, power); });
  }
}

TEST(Mandelbulb, OfPowerTwoHasTheMandelbrotSetsAxis) {
  SceneQueries queries(sceneOf({"mandelbulb", {{"power", 2}, {"iterations", 40}}}));
  for (const double y : {-0.9, -0.5, 0.0, 0.24}) EXPECT_LT(queries.distance({0, y, 0}), 0);
  for (const double y : {-2.05, 0.3, 1.0}) {
    EXPECT_GT(queries.distance({0, y, 0}), 0);
    EXPECT_LT(queries.distance({0, y, 0}), std::max(y - 0.25, -2 - y));
  }
}

double mandelboxEstimate(const dvec3& p, double scale) {
  const double half = scale < 0 ? 2 : 2 * (scale + 1) / (scale - 1);
  const dvec3 c = p * half;
  dvec3 z = c;
  double derivative = 1;
  for (int i = 0; i < 8; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(z[axis]) > 1) z[axis] = std::copysign(2, z[axis]) - z[axis];
    }
    const double radius = glm::length(z);
    const double inversion = radius < 0.5 ? 4 : 1 / std::min(radius * radius, 1.0);
    z = scale * inversion * z + c;
    derivative = std::abs(scale) * inversion * derivative + 1;
    if (radius >= 100) break;
  }
  return (glm::length(z) - 1.75 * half) / derivative / half;
}

TEST(Mandelbox, MatchesDoublePrecision) {
  for (const double scale : {-1.8, 2.0, 3.0}) {
    expectEstimates({"mandelbox", {{"scale", scale}, {"iterations", 8}}}, Dice().points(500, 0.98),
                    [&](const dvec3& p) { return mandelboxEstimate(p, scale); });
  }
}

/// No two coordinates have a 1 in the same place, in base three.
bool isInSponge(const dvec3& p, int digits) {
  if (std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) >= 1) return false;
  glm::ivec3 cell((p + 1.0) / 2.0 * std::pow(3, digits));
  for (; digits > 0; --digits, cell /= 3) {
    const glm::ivec3 ones(glm::equal(cell % 3, glm::ivec3(1)));
    if (ones.x + ones.y + ones.z > 1) return false;
  }
  return true;
}

TEST(Menger, HoldsExactlyTheSpongesPointsAndNeverOverestimates) {
  Dice dice;
  for (const int digits : {0, 1, 3, 5}) {
    const std::vector<dvec3> points = dice.points(1000, 1.1);
    const std::vector<double> found =
        SceneQueries(sceneOf({"menger", {{"iterations", digits}}})).distances(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (std::abs(found[i]) < 1e-5) continue;
      ASSERT_EQ(found[i] < 0, isInSponge(points[i], digits));
      ASSERT_EQ(found[i] < 0, isInSponge(points[i] + 0.99 * found[i] * dice.direction(), digits));
    }
  }
  EXPECT_NEAR(SceneQueries(sceneOf({"menger", {{"iterations", 1}}})).distance(dvec3(0)),
              std::sqrt(2) / 3, 1e-6);
}

double kleinianEstimate(dvec3 p) {
  const auto wrap = [&] {
    for (int axis = 0; axis < 3; ++axis) p[axis] = std::remainder(p[axis], 2);
  };
  p.x += 1;
  wrap();
  double growth = 1;
  for (int i = 0; i < 8 && glm::dot(p, p) < 1.15; ++i) {
    const double gain = 1.15 / glm::dot(p, p);
    p *= gain;
    growth *= gain;
    wrap();
  }
  return (std::abs(p.y) - 0.005) / growth / 2;
}

TEST(Kleinian, MatchesDoublePrecisionInEveryCell) {
  std::vector<dvec3> points = Dice().points(500, 5);
  for (dvec3& point : points) point.y = 0.5 + point.y / 11;
  expectEstimates({"kleinian"}, points, kleinianEstimate);
}

// Jumping towards random corners of a solid stays on its Sierpinski fractal.
TEST(FoldingIfs, HoldsThePointsOfTheChaosGame) {
  const double a = 0.525731112;
  const double b = 0.850650808;
  std::vector<std::vector<dvec3>> solids{
      {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}, {}, {}};
  for (const double sign : {1, -1}) {
    solids[1].insert(solids[1].end(), {{sign, 0, 0}, {0, sign, 0}, {0, 0, sign}});
    for (const double c : {b, -b}) {
      solids[2].insert(solids[2].end(), {{sign * a, 0, c}, {0, c, sign * a}, {c, sign * a, 0}});
    }
  }
  Dice dice;
  for (int symmetry = 0; symmetry < 3; ++symmetry) {
    const std::vector<dvec3>& corners = solids[symmetry];
    dvec3 p = corners.front();
    SceneQueries queries(sceneOf(
        {"ifs",
         {{"symmetry", symmetry}, {"scale", 3}, {"corner", {p.x, p.y, p.z}}, {"iterations", 6}}}));
    for (int jump = 0; jump < 200; ++jump) {
      p += (corners[dice.below(static_cast<int>(corners.size()))] - p) * (2.0 / 3);
      ASSERT_LT(queries.distance(p), 1e-5) << symmetry;
    }
    EXPECT_GT(queries.distance(dvec3(0)), 0.3) << symmetry;
  }
}

TEST(FoldingIfs, TurnsAboutXThenYThenZ) {
  SceneQueries queries(sceneOf({"ifs",
                                {{"symmetry", 1},
                                 {"scale", 2},
                                 {"corner", {0.9, 0.3, 0.5}},
                                 {"turn", {90, 180, -90}},
                                 {"iterations", 1}}}));
  // Folded, this is (0.6, 0.4, 0.1); then (0.6, -0.1, 0.4), (-0.6, -0.1, -0.4), (-0.1, 0.6, -0.4).
  const dvec3 corner(0.9, 0.3, 0.5);
  EXPECT_NEAR(queries.distance({-0.1, 0.6, -0.4}),
              (glm::distance(2.0 * dvec3(-0.1, 0.6, -0.4), corner) - glm::length(corner)) / 2,
              1e-5);
}

TEST(Fractals, LoseNothingToTheirBounds) {
  const test::ScratchFolder folder;
  const std::string unbounded = folder.write("unbounded.glsl", R"(
    uniform bool bulb;
    uniform float number;
    float field(vec3 p) {
      vec4 trap;
      float size = mandelboxHalfSize(number);
      return bulb ? mandelbulb(p, number, 7, trap) : mandelbox(p * size, number, 0.5, 14, trap);
    })");
  for (const auto& [name, number] : {std::pair("mandelbulb", 2.0),
                                     {"mandelbulb", 3.5},
                                     {"mandelbulb", 8},
                                     {"mandelbox", -1.8},
                                     {"mandelbox", 2}}) {
    const bool bulb = std::string_view(name) == "mandelbulb";
    const std::vector<dvec3> points = Dice().points(6000, number == 2 && bulb ? 2.2 : 1.3);
    const std::vector<double> cut =
        SceneQueries(sceneOf({name, {{bulb ? "power" : "scale", number}}})).distances(points);
    const std::vector<double> whole =
        SceneQueries(sceneOf({unbounded, {{"bulb", bulb ? 1 : 0}, {"number", number}}}))
            .distances(points);
    int inside = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_EQ(cut[i] < 0, whole[i] < 0) << name << " " << number;
      inside += cut[i] < 0 ? 1 : 0;
    }
    EXPECT_GT(inside, 20) << name << " " << number;
  }
}

}  // namespace
}  // namespace farfield
