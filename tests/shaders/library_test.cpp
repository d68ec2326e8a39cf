#include <gtest/gtest.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <numbers>
#include <random>
#include <set>

#include "shader/evaluator.hpp"

namespace farfield {
namespace {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

constexpr double kPi = std::numbers::pi;
constexpr double kRounding = 2e-5;

constexpr std::string_view kSnippetHost = R"(#version 450
    layout(local_size_x = 1) in;
    layout(std430) buffer Data {{ vec4 data; }};
    struct Box {{ vec3 low; vec3 high; }};
    #include "library.glsl"
    #define uniform
    #include "{}"
    vec4 padded(float x) {{ return vec4(x, 0, 0, 0); }}
    vec4 padded(vec3 v) {{ return vec4(v, 0); }}
    vec4 padded(vec4 v) {{ return v; }}
    #define RESULT(value) data = padded(value)
    void main() {{ vec3 p = data.xyz; {}; }})";

/// GLSL statements that give a RESULT for the point `p`, with the library in scope.
class Snippet {
 public:
  /// The parameters of the built-in `file` become variables that the statements may assign.
  explicit Snippet(const std::string& statements, const std::string& file = "library.glsl")
      : evaluator_(compileShader(
            {.file = "snippet.comp", .text = fmt::format(kSnippetHost, file, statements)},
            {.traits = kHostTraits})) {}

  dvec4 operator()(const dvec3& p = {}) {
    glm::vec4 data(p, 0);
    evaluator_.bindOutput("Data", std::as_writable_bytes(std::span(&data, 1)));
    evaluator_.runInvocations(1);
    return data;
  }

 private:
  Evaluator evaluator_;
};

Snippet expression(const std::string& glsl) { return Snippet("RESULT(" + glsl + ")"); }

/// The same on every run, and exact as floats.
std::vector<dvec3> scatter(int count, double reach) {
  std::mt19937 bits(1);
  const auto next = [&] {
    return static_cast<float>((static_cast<double>(bits()) / 0x1p31 - 1) * reach);
  };
  std::vector<dvec3> points(count);
  for (dvec3& point : points) point = {next(), next(), next()};
  return points;
}

/// The largest change in a snippet's first result over the distance between two nearby points.
double steepest(Snippet& snippet, const std::vector<dvec3>& points) {
  double slope = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const dvec3 near = glm::vec3(points[i] + 0.02 * glm::normalize(points[i - 1]));
    const double change = std::abs(snippet(points[i]).x - snippet(near).x);
    slope = std::max(slope, change / glm::distance(points[i], near));
  }
  return slope;
}

#define EXPECT_AT(actual, ...) \
  EXPECT_LT(glm::distance(dvec3(actual), dvec3(__VA_ARGS__)), kRounding)

// Shapes

/// By brute force, to the solid made by spinning an outline of (radius, height) about Y.
double distanceToSpun(const std::vector<dvec2>& outline, const dvec3& point) {
  const dvec2 p(std::hypot(point.x, point.z), point.y);
  double nearest = INFINITY;
  bool inside = false;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const dvec2 from = outline[i - 1];
    const dvec2 to = outline[i];
    const double along = glm::dot(p - from, to - from) / glm::dot(to - from, to - from);
    nearest = std::min(nearest, glm::distance(p, glm::mix(from, to, std::clamp(along, 0.0, 1.0))));
    if ((from.y > p.y) == (to.y > p.y)) continue;
    inside ^= p.x < std::lerp(from.x, to.x, (p.y - from.y) / (to.y - from.y));
  }
  return inside ? -nearest : nearest;
}

/// Continues an outline round a circle, between angles given in turns.
std::vector<dvec2> arc(dvec2 centre, double radius, double from, double to,
                       std::vector<dvec2> outline = {}) {
  for (int i = 0; i <= 200; ++i) {
    const double angle = 2 * kPi * std::lerp(from, to, i / 200.0);
    outline.push_back(centre + radius * dvec2(std::cos(angle), std::sin(angle)));
  }
  return outline;
}

TEST(Shapes, RoundOnesMatchTheirOutlines) {
  const std::vector<std::tuple<std::string, std::string, std::vector<dvec2>>> shapes{
      {"sphere", "radius = 0.7", arc({0, 0}, 0.7, -0.25, 0.25)},
      {"torus", "radius = 0.6; tube = 0.3", arc({0.6, 0}, 0.3, 0, 1)},
      {"capsule", "radius = 0.4; height = 1.8",
       arc({0, 0.5}, 0.4, 0, 0.25, arc({0, -0.5}, 0.4, -0.25, 0))},
      {"cylinder", "radius = 0.8", {{0, -0.5}, {0.8, -0.5}, {0.8, 0.5}, {0, 0.5}}},
      {"cone", "radius = 0.9; height = 1.4", {{0, -0.7}, {0.9, -0.7}, {0, 0.7}}},
  };
  for (const auto& [name, settings, outline] : shapes) {
    Snippet shape(settings + "; RESULT(field(p))", "fields/" + name + ".glsl");
    for (const dvec3& p : scatter(400, 1.1)) {
      ASSERT_NEAR(shape(p).x, distanceToSpun(outline, p), 1e-4) << name;
    }
  }
}

TEST(Shapes, ABoxIsAsFarAsItsNearestFace) {
  Snippet box("size = vec3(1, 2, 3); RESULT(field(p))", "fields/box.glsl");
  const dvec3 half(0.5, 1, 1.5);
  for (const dvec3& p : scatter(500, 1.8)) {
    double nearest = INFINITY;
    for (int face = 0; face < 6; ++face) {
      dvec3 onFace = glm::clamp(p, -half, half);
      onFace[face / 2] = half[face / 2] * (face % 2 == 0 ? 1 : -1);
      nearest = std::min(nearest, glm::distance(p, onFace));
    }
    ASSERT_NEAR(box(p).x, glm::clamp(p, -half, half) == p ? -nearest : nearest, kRounding);
  }
}

TEST(Shapes, MatchKnownDistances) {
  Snippet known(R"(RESULT(vec4(box(vec3(1), vec3(1), 0.25), box(vec3(1), vec3(1), 9.0),
      capsule(vec3(1, 4, 4), vec3(0, 1, 0), vec3(2, 1, 0), 0.5),
      plane(vec3(5, 5, 1), vec3(0.6, 0.8, 0), 2.0))))");
  EXPECT_AT(known(), 0.25 * (std::sqrt(3) - 1), std::sqrt(3) - 1, 4.5);
  EXPECT_NEAR(known().w, 5, kRounding);
  EXPECT_EQ(Snippet("RESULT(field(p))", "fields/plane.glsl")({3, -2, 1}).x, -2);
}

TEST(Shapes, NeverOverestimateAndJustFitTheirBounds) {
  for (const std::string name : {"sphere", "box", "torus", "capsule", "cylinder", "cone"}) {
    SCOPED_TRACE(name);
    const std::string file = "fields/" + name + ".glsl";
    Snippet shape("RESULT(field(p))", file);
    EXPECT_NEAR(steepest(shape, scatter(1000, 0.7)), 1, 0.01);

    // From far along an axis, a shape is as near as the face of the tightest box around it.
    Snippet corner("RESULT(p.x > 0.0 ? bounds().high : -bounds().low)", file);
    for (int face = 0; face < 6; ++face) {
      const double side = face % 2 == 0 ? 1 : -1;
      dvec3 far(0);
      far[face / 2] = 1000 * side;
      EXPECT_NEAR(corner(dvec3(side))[face / 2], 1000 - shape(far).x, 1e-3);
    }
  }
}

// Joins

TEST(Joins, BlendOnlyWithinTheirRadius) {
  Snippet join(R"(float r = abs(p.z); RESULT(vec4(smoothUnion(p.x, p.y, r),
      smoothIntersection(p.x, p.y, r), smoothSubtraction(p.x, -p.y, r), smoothShare(p.x, p.y, r))))");
  for (const dvec3& p : scatter(1000, 1)) {
    const dvec4 result = join(p);
    const double lowered = std::min(p.x, p.y) - result.x;
    const double limit = std::abs(p.x - p.y) < std::abs(p.z) ? std::abs(p.z) / 4 + kRounding : 0;
    ASSERT_TRUE(lowered >= 0 && lowered <= limit);
    ASSERT_NEAR(result.y, std::max(p.x, p.y) + lowered, kRounding);
    ASSERT_EQ(result.z, result.y);
    ASSERT_NEAR(result.w + join({p.y, p.x, p.z}).w, 1, kRounding);
  }
  EXPECT_EQ(join({1, 1, 2}), dvec4(0.5, 1.5, 1.5, 0.5));
  EXPECT_EQ(join({1, 1, 0}), dvec4(1, 1, 1, 0));
  EXPECT_EQ(join({1e30, 2, 0.5}), dvec4(2, 1e30F, 1e30F, 1));
  EXPECT_EQ(join({1e30, 1e30, 0.5}).x, 1e30F);
  EXPECT_AT(expression("vec3(hardUnion(1, 2), hardIntersection(1, 2), hardSubtraction(1, -3))")(),
            1, 2, 3);
}

TEST(Joins, NeverOverestimate) {
  for (const std::string join : {"smoothUnion", "smoothIntersection", "smoothSubtraction"}) {
    Snippet shape = expression(join + "(sphere(p - 0.3, 0.5), box(p, vec3(0.4)), 0.4)");
    EXPECT_NEAR(steepest(shape, scatter(2000, 1)), 1, 0.01) << join;
  }
}

// Warps

Snippet builtInWarp(const std::string& name, const std::string& statements) {
  return Snippet(statements, "warps/" + name + ".glsl");
}

const std::vector<std::pair<std::string, std::string>> kWarps{
    {"twist", "rate = -400.0"},
    {"bend", "rate = 150.0"},
    {"bend", "rate = -10.0"},
    {"repeat", "spacing = vec3(0.7, 0, 0.9); count = ivec3(0, 0, 2)"},
    {"repeat", "spacing = vec3(0.5); count = ivec3(3, 1, 4)"},
    {"mirror", "axes.z = true; offset = vec3(0.5, -0.2, 0.1)"},
    {"noise", "amount = 0.3"},
};

// A warp that keeps to this cannot make any shape's distance overestimate, whatever s is nearest.
TEST(Warps, StretchCoversEveryPairOfPoints) {
  const std::vector<dvec3> points = scatter(1500, 1.5);
  for (const auto& [name, settings] : kWarps) {
    Snippet warp = builtInWarp(name, settings + "; RESULT(warp(p))");
    for (std::size_t i = 1; i < points.size(); ++i) {
      const dvec4 moved = warp(points[i]);
      ASSERT_GE(moved.w, 1);
      for (const double reach : {0.01, 0.2, 2.0}) {
        const dvec3 s = glm::vec3(points[i] + reach * points[i - 1]);
        ASSERT_LE(glm::distance(dvec3(moved), dvec3(warp(s))),
                  moved.w * glm::distance(points[i], s) + kRounding)
            << settings;
      }
    }
  }
}

TEST(Warps, BoundsHoldTheWarpedShape) {
  for (const auto& [name, settings] : kWarps) {
    Snippet distances = builtInWarp(name, settings + R"(;
        Box shape = Box(vec3(-0.2, -0.6, -0.1), vec3(0.9, 0.3, 0.6));
        Box warped = warpBounds(shape);
        Box endless = warpBounds(Box(vec3(-1e30), vec3(1e30)));
        vec3 q = warp(p).xyz;
        RESULT(vec3(q == clamp(q, shape.low, shape.high), p == clamp(p, warped.low, warped.high),
                    endless == Box(vec3(-1e30), vec3(1e30)))))");
    ASSERT_EQ(distances().z, 1) << settings;
    int inShape = 0;
    int outOfBounds = 0;
    for (const dvec3& p : scatter(4000, 2)) {
      const dvec4 inside = distances(p);
      ASSERT_LE(inside.x, inside.y) << settings;
      inShape += static_cast<int>(inside.x);
      outOfBounds += 1 - static_cast<int>(inside.y);
    }
    EXPECT_GT(inShape, 20) << settings;
    EXPECT_GT(outOfBounds, 1000) << settings;
  }
}

TEST(Warps, MoveShapesTheStatedWay) {
  const auto sampled = [](const std::string& name, const std::string& settings, const dvec3& p) {
    return builtInWarp(name, settings + "; RESULT(warp(p))")(p);
  };
  EXPECT_AT(sampled("twist", "", {0, 1, -1}), 1, 1, 0);
  EXPECT_AT(sampled("bend", "rate = 90.0", {-1, 1, 3}), -std::sqrt(2), 0, 3);
  EXPECT_AT(sampled("repeat", "", {40.25, 7, -1.75}), 0.25, 7, -0.25);
  EXPECT_AT(sampled("repeat", "count = ivec3(2, 0, 3)", {-1, 0, 9}), 0, 0, -7);
  EXPECT_AT(sampled("mirror", "offset.x = 1.0", {-3, -2, 1}), 2, -2, 1);
}

TEST(Warps, RotationsAreRightHanded) {
  EXPECT_AT(expression("rotateX(p, radians(90.0))")({1, 2, 3}), 1, -3, 2);
  EXPECT_AT(expression("rotateY(p, radians(90.0))")({1, 2, 3}), 3, 2, -1);
  EXPECT_AT(expression("rotateZ(p, radians(90.0))")({1, 2, 3}), -2, 1, 3);
  EXPECT_AT(expression("rotate(p, vec3(0, 1, 0), radians(90.0))")({1, 2, 3}), 3, 2, -1);
}

// Noise

TEST(Noise, FillsItsRangeAndKeepsItsSlope) {
  struct Claim {
    std::string call;
    double low;
    std::string slope;
  };
  std::vector<Claim> claims{{"vectorNoise(p).z", -1, "kNoiseSlope"}};
  for (const std::string point : {"p", "p.xy"}) {
    claims.push_back({"valueNoise(" + point + ")", -1, "kNoiseSlope"});
    claims.push_back({"gradientNoise(" + point + ")", -1, "kNoiseSlope"});
    claims.push_back({"fractalNoise(" + point + ")", -1, "fractalNoiseSlope(4)"});
    claims.push_back({"cellularNoise(" + point + ")", 0, "1.0"});
  }
  const std::vector<dvec3> points = scatter(3000, 30);
  for (const Claim& claim : claims) {
    SCOPED_TRACE(claim.call);
    Snippet noise = expression("vec3(" + claim.call + ", " + claim.slope + ", 0)");
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), [&](const dvec3& p) { return noise(p).x; });
    std::ranges::sort(values);
    EXPECT_GE(values.front(), claim.low);
    EXPECT_LE(values.back(), 1);
    EXPECT_GT(values.back() - values.front(), 0.4 * (1 - claim.low));
    EXPECT_NEAR(values[values.size() / 2], (claim.low + 1) / 2, 0.1);
    const double slope = steepest(noise, points);
    EXPECT_LE(slope, noise().y + 1e-3);
    EXPECT_GT(slope, noise().y / 4);
  }
}

TEST(Noise, CellularIsTheDistanceToTheNearestPoint) {
  Snippet both(R"(float nearest = 1.0;
      for (int i = 0; i < 125; ++i) {
        ivec3 cell = ivec3(floor(p)) + ivec3(i % 5, i / 5 % 5, i / 25) - 2;
        nearest = min(nearest, distance(p, vec3(cell) + hashPoint(cell)));
      }
      RESULT(cellularNoise(p) - nearest))");
  for (const dvec3& p : scatter(200, 5)) ASSERT_NEAR(both(p).x, 0, kRounding);
}

TEST(Noise, HashesOfNeighboursAreEvenAndUnrelated) {
  Snippet hashes = expression("vec3(hashUnit(ivec3(p)), hashUnit(ivec3(p) + ivec3(1, 0, 0)), 0)");
  std::array<std::array<int, 4>, 4> counts{};
  std::set<double> distinct;
  for (int i = 0; i < 4096; ++i) {
    const dvec4 pair = hashes(glm::ivec3(1'000'000 + i % 16, i / 16 % 16 - 8, i / 256));
    ++counts.at(static_cast<int>(pair.x * 4)).at(static_cast<int>(pair.y * 4));
    distinct.insert(pair.x);
  }
  EXPECT_GT(distinct.size(), 4090U);
  for (const auto& row : counts) {
    for (const int count : row) EXPECT_NEAR(count, 256, 64);
  }
}

// Palettes

TEST(Palettes, AreColoursThatRepeat) {
  for (const std::string name : {"sunset", "ocean", "ember", "aurora", "pearl", "rainbow"}) {
    Snippet palette = expression(name + "Palette(p.x)");
    for (const dvec3& p : scatter(50, 1)) {
      const dvec3 color = palette(p);
      ASSERT_EQ(color, glm::clamp(color, 0.0, 1.0)) << name;
      EXPECT_AT(palette(p + 1.0), color) << name;
    }
    EXPECT_GT(glm::distance(palette(dvec3(0)), palette(dvec3(0.5))), 0.3) << name;
  }
  EXPECT_AT(
      expression("cosinePalette(0.25, vec3(0.5), vec3(0.4), vec3(0, 1, 1), vec3(0, 0, 0.25))")(),
      0.9, 0.5, 0.1);
}

TEST(Palettes, AThirdOfATurnSwapsThePrimaries) {
  EXPECT_AT(expression("rotateHue(p, radians(120.0))")({1, 0.5, 0.25}), 0.25, 1, 0.5);
}

}  // namespace
}  // namespace farfield
