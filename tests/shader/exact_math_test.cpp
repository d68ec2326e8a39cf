// The exact library on the CPU evaluator, against double precision. The conformance suite carries
// these results over to the drivers.

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <glm/glm.hpp>
#include <limits>
#include <numbers>
#include <random>

#include "core/denormals.hpp"
#include "shader/conformance_suite.hpp"

namespace farfield {
namespace {

constexpr float kInf = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kMax = std::numeric_limits<float>::max();
constexpr float kMin = std::numeric_limits<float>::min();
constexpr float kPi = std::numbers::pi_v<float>;

std::uint32_t bitsOf(float value) { return std::bit_cast<std::uint32_t>(value); }
float floatOf(std::uint32_t bits) { return std::bit_cast<float>(bits); }

std::uint32_t canonical(float value) {
  if (std::isnan(value)) return bitsOf(kNan);
  return std::abs(value) < kMin ? 0 : bitsOf(value);
}

std::vector<std::uint32_t> run(const std::string& expression, std::span<const suite::Case> cases,
                               const DriverTraits& traits = kHostTraits) {
  const suite::Operation operation[] = {{"", expression}};
  return suite::evaluate(operation, cases, {.traits = traits});
}

/// Set FARFIELD_SAMPLES to look harder.
int sampleCount() {
  const char* wanted = std::getenv("FARFIELD_SAMPLES");
  return wanted ? std::atoi(wanted) : 20'000;
}

struct Range {
  float low = 0;
  float high = 0;

  /// Even over the numbers, or over the floats, which favours small sizes.
  float sample(std::mt19937& random, bool overFloats) const {
    const double t = static_cast<double>(random()) / std::mt19937::max();
    if (!overFloats) return static_cast<float>(std::lerp(double{low}, double{high}, t));
    const auto rank = [](float x) { return std::copysign(bitsOf(std::abs(x)), x); };
    const double chosen = std::lerp(rank(low), rank(high), t);
    const float size = floatOf(static_cast<std::uint32_t>(std::abs(chosen)));
    return size < kMin ? 0 : chosen < 0 ? -size : size;
  }
};

struct Bound {
  const char* name;
  const char* expression;
  double (*truth)(double x, double y);
  Range x;
  /// Either will do.
  double ulps = 0;
  double absolute = 0;
  Range y;
};

void PrintTo(const Bound& bound, std::ostream* out) { *out << bound.expression; }

double ulpOf(double value) { return std::ldexp(1.0, std::max(std::ilogb(value), -126) - 23); }

#define UNARY(f) #f, #f "(x)", [](double x, double) { return std::f(x); }

constexpr Range kAll{-kMax, kMax};
constexpr Range kPositive{kMin, kMax};
constexpr double kAbsolute = 0x1p-21;

const Bound kBounds[] = {
    {UNARY(sin), {-262144, 262144}, 0, kAbsolute / 2},
    {"sinNearZero", "sin(x)", [](double x, double) { return std::sin(x); }, {-4, 4}, 3},
    {UNARY(cos), {-262144, 262144}, 0, kAbsolute / 2},
    {UNARY(tan), {-8192, 8192}, 4},
    {UNARY(asin), {-1, 1}, 4.2},
    {UNARY(acos), {-1, 1}, 4},
    {UNARY(atan), kAll, 4},
    {"atanNearOne", "atan(x)", [](double x, double) { return std::atan(x); }, {-3, 3}, 4},
    {"atan2",
     "atan(x, y)",
     [](double x, double y) { return std::atan2(x, y); },
     {-9, 9},
     4,
     kAbsolute,
     {-9, 9}},
    {UNARY(exp), {-87, 88.7F}, 4},
    {UNARY(exp2), {-126, 127.99F}, 3},
    {UNARY(log), kPositive, 4},
    {UNARY(log2), kPositive, 3},
    {"logNearOne", "log(x)", [](double x, double) { return std::log(x); }, {0.5, 2}, 4},
    {"log2NearOne", "log2(x)", [](double x, double) { return std::log2(x); }, {0.5, 2}, 3},
    {UNARY(sinh), {-88, 88}, 4},
    {UNARY(cosh), {-88, 88}, 4},
    {UNARY(tanh), {-12, 12}, 3},
    {UNARY(asinh), {-4, kMax}, 4},
    {UNARY(acosh), {1, kMax}, 4},
    {"acoshNearOne", "acosh(x)", [](double x, double) { return std::acosh(x); }, {1, 2}, 4},
    {UNARY(atanh), {-0.9999999F, 0.9999999F}, 4},
    {"inversesqrt", "inversesqrt(x)", [](double x, double) { return 1 / std::sqrt(x); }, kPositive,
     1.5},
    {"radians", "radians(x)", [](double x, double) { return glm::radians(x); }, {1e-30F, 1e30F}, 1},
    {"degrees", "degrees(x)", [](double x, double) { return glm::degrees(x); }, {1e-30F, 1e30F}, 1},
    {"length",
     "length(u.xy)",
     [](double x, double y) { return std::hypot(x, y); },
     {1e-18F, 1e18F},
     2,
     0,
     {1e-18F, 1e18F}},
    {"normalize",
     "normalize(u.xy).x",
     [](double x, double y) { return x / std::hypot(x, y); },
     {1e-9F, 1e9F},
     4,
     0,
     {1e-9F, 1e9F}},
    {"smoothstep",
     "smoothstep(-1.0, 2.0, x)",
     [](double x, double) { return glm::smoothstep(-1.0, 2.0, x); },
     {-2, 3},
     0,
     kAbsolute},
};

std::vector<suite::Case> samples(Range x, Range y) {
  std::mt19937 random(1);
  std::vector<suite::Case> cases(sampleCount());
  bool overFloats = false;
  for (suite::Case& each : cases) {
    each = {bitsOf(x.sample(random, overFloats)), bitsOf(y.sample(random, overFloats))};
    overFloats = !overFloats;
  }
  return cases;
}

class ExactBound : public testing::TestWithParam<Bound> {};

TEST_P(ExactBound, HoldsAgainstDoublePrecision) {
  const Bound& bound = GetParam();
  const std::vector<suite::Case> cases = samples(bound.x, bound.y);
  const std::vector<std::uint32_t> results = run(bound.expression, cases);
  double worst = 0;
  float worstAt = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double truth = bound.truth(floatOf(cases[i][0]), floatOf(cases[i][1]));
    const double allowed = std::max(bound.ulps * ulpOf(truth), bound.absolute);
    const double share = std::abs(floatOf(results[i]) - truth) / allowed;
    ASSERT_FALSE(std::isnan(share)) << "at " << floatOf(cases[i][0]);
    if (share > worst) std::tie(worst, worstAt) = std::pair(share, floatOf(cases[i][0]));
  }
  RecordProperty("shareOfBound", std::to_string(worst));
  EXPECT_LE(worst, 1) << "at " << worstAt;
}

INSTANTIATE_TEST_SUITE_P(Functions, ExactBound, testing::ValuesIn(kBounds),
                         [](const auto& test) { return test.param.name; });

TEST(ExactMath, TheErrorOfPowGrowsWithTheResultsExponent) {
  for (const auto& [x, y] :
       {std::pair<Range, Range>{{1e-3F, 1e3F}, {-12, 12}}, {{0.7F, 1.5F}, {-200, 200}}}) {
    const std::vector<suite::Case> cases = samples(x, y);
    const std::vector<std::uint32_t> results = run("pow(x, y)", cases);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const double truth = std::pow(double{floatOf(cases[i][0])}, floatOf(cases[i][1]));
      ASSERT_NEAR(floatOf(results[i]), truth, (3 + 3 * std::abs(std::log2(truth))) * ulpOf(truth));
    }
  }
}

TEST(ExactMath, SineAndCosineStayInRangeForEveryFiniteAngle) {
  for (const char* expression : {"sin(x)", "cos(x)"}) {
    for (const std::uint32_t result : run(expression, samples(kAll, {}))) {
      ASSERT_LE(std::abs(floatOf(result)), 1);
    }
  }
}

TEST(ExactMath, EveryWayToDivideAndTakeRootsIsIeee) {
  const std::vector<suite::Case> cases = suite::cases(sampleCount());
  for (const Rounding way : {Rounding::Portable, Rounding::Fused, Rounding::Native}) {
    const DriverTraits traits{.division = way, .squareRoot = way};
    const std::vector<std::uint32_t> quotients = run("x / y", cases, traits);
    const std::vector<std::uint32_t> roots = run("sqrt(x)", cases, traits);
    const std::vector<std::uint32_t> reciprocals = run("1.0 / x", cases, traits);
    const FlushDenormals flush;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const float x = floatOf(canonical(floatOf(cases[i][0])));
      const float y = floatOf(canonical(floatOf(cases[i][1])));
      ASSERT_EQ(quotients[i], canonical(x / y)) << nameOf(way) << ": " << x << " / " << y;
      ASSERT_EQ(roots[i], canonical(std::sqrt(x))) << nameOf(way) << ": " << x;
      ASSERT_EQ(reciprocals[i], canonical(1 / x)) << nameOf(way) << ": " << x;
    }
  }
}

TEST(ExactMath, ConvertingByBitsIsConverting) {
  const std::vector<suite::Case> cases = suite::cases(sampleCount());
  for (const char* expression : {"int(x)", "uint(x)", "int(x * 65536.0)", "uint(x * 1e9)"}) {
    EXPECT_EQ(run(expression, cases, {.convertsSlowly = true}), run(expression, cases));
  }
}

TEST(ExactMath, UnaryFunctionsHaveTheSpecialValuesOfC) {
  const std::pair<const char*, float (*)(float)> functions[] = {
      {"sin", sinf},     {"cos", cosf},     {"tan", tanf},    {"asin", asinf}, {"acos", acosf},
      {"atan", atanf},   {"sinh", sinhf},   {"cosh", coshf},  {"tanh", tanhf}, {"asinh", asinhf},
      {"acosh", acoshf}, {"atanh", atanhf}, {"exp", expf},    {"exp2", exp2f}, {"log", logf},
      {"log2", log2f},   {"sqrt", sqrtf},   {"round", rintf}, {"ceil", ceilf}, {"trunc", truncf}};
  std::vector<suite::Case> cases;
  for (const float x : {0.0F, -0.0F, 1e-40F, -1e-40F, 1.0F, -1.0F, 2.5F, -2.5F, 200.0F, -200.0F,
                        kInf, -kInf, kNan}) {
    cases.push_back({bitsOf(x)});
  }
  for (const auto& [name, function] : functions) {
    const std::vector<std::uint32_t> results = run(std::string(name) + "(x)", cases);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const float x = floatOf(canonical(floatOf(cases[i][0])));
      const float truth = function(x);
      SCOPED_TRACE(fmt::format("{}({})", name, floatOf(cases[i][0])));
      if (std::isnormal(truth) && x != 0) {
        EXPECT_NEAR(floatOf(results[i]), truth, 1e-6 * std::abs(truth));
      } else {
        EXPECT_EQ(results[i], canonical(truth));
      }
    }
  }
}

struct Answer {
  const char* expression;
  std::uint32_t bits;

  Answer(const char* glsl, float value) : expression(glsl), bits(bitsOf(value)) {}
  Answer(const char* glsl, int value) : expression(glsl), bits(value) {}
  Answer(const char* glsl, std::uint32_t value) : expression(glsl), bits(value) {}
};

/// x is zero, y infinity, z NaN and w one; i is zero.
void expectAnswers(const std::vector<Answer>& answers) {
  std::vector<suite::Operation> operations;
  operations.reserve(answers.size());
  for (const Answer& each : answers) operations.push_back({"", each.expression});
  const suite::Case inputs[] = {{0, bitsOf(kInf), 0xFFC12345, bitsOf(1)}};
  const std::vector<std::uint32_t> results = suite::evaluate(operations, inputs);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    EXPECT_EQ(results[i], answers[i].bits) << answers[i].expression << " = " << floatOf(results[i]);
  }
}

TEST(ExactMath, ThereIsOneZeroAndOneNan) {
  expectAnswers({{"-x", 0.0F},
                 {"w / -x", kInf},
                 {"-w / x", -kInf},
                 {"z", kNan},
                 {"-z", kNan},
                 {"y * 0.0", kNan},
                 {"w * 1e-30 * 1e-10", 0.0F},
                 {"inversesqrt(-x)", kInf},
                 {"atan(-x, -w)", kPi},
                 {"atan(x, -x)", 0.0F},
                 {"sign(-x)", 0.0F}});
}

TEST(ExactMath, FloatsAreDefinedWhereGlslIsSilent) {
  expectAnswers({{"min(z, w)", 1.0F},
                 {"min(w, z)", 1.0F},
                 {"max(z, 2.0)", 2.0F},
                 {"max(2.0, z)", 2.0F},
                 {"max(z, z)", kNan},
                 {"clamp(z, 2.0, 3.0)", 2.0F},
                 {"clamp(w, 3.0, 2.0)", 2.0F},
                 {"step(z, w)", 1.0F},
                 {"sign(z)", kNan},
                 {"smoothstep(w, w, 2.0)", 1.0F},
                 {"smoothstep(w, x, 0.25)", 0.84375F},
                 {"mod(w, x)", kNan},
                 {"mod(-w, 4.0)", 3.0F},
                 {"fract(y)", kNan},
                 {"fract(-0.25 * w)", 0.75F},
                 {"normalize(vec3(x)).x", 0.0F},
                 {"pow(-2.0 * w, 3.0)", -8.0F},
                 {"pow(-2.0 * w, -2.0)", 0.25F},
                 {"pow(-w, 0.5)", kNan},
                 {"pow(x, x)", 1.0F},
                 {"pow(z, x)", 1.0F},
                 {"pow(x, w)", 0.0F},
                 {"pow(x, -w)", kInf},
                 {"pow(y, -w)", 0.0F},
                 {"pow(0.5, y)", 0.0F},
                 {"pow(w, y)", kNan},
                 {"pow(w, 7.3)", 1.0F},
                 {"atan(y, y)", kNan},
                 {"atan(w, x)", kPi / 2},
                 {"atan(z, x)", kNan},
                 {"atan(w, z)", kNan},
                 {"fma(w + 1.0 / 4096.0, w + 1.0 / 4096.0, -w)", 0x1p-11F},
                 {"mix(1e8 * w, 0.1, w)", 0.1F},
                 {"isnan(z) && !isnan(y) && isinf(-y) && !isinf(z)", 1},
                 {"wholeAndFraction(-2.5 * w) == vec2(-2, -0.5)", 1},
                 {"wholeAndFraction(y) == vec2(y, 0)", 1},
                 {"significandAndExponent(-12.0 * w) == vec2(-0.75, 4)", 1},
                 {"significandAndExponent(y) == vec2(y, 0)", 1},
                 {"significandAndExponent(x) == vec2(0)", 1},
                 {"ldexp(ldexp(w, 127), -253)", kMin},
                 {"ldexp(w, 0x7FFFFFFF)", kInf},
                 {"ldexp(w, -127)", 0.0F}});
}

TEST(ExactMath, IntegersAreDefinedWhereGlslIsSilent) {
  constexpr int kLargest = std::numeric_limits<int>::max();
  constexpr int kSmallest = std::numeric_limits<int>::min();
  expectAnswers({{"int(z)", 0},
                 {"int(y)", kLargest},
                 {"int(-y)", kSmallest},
                 {"int(-1.9 * w)", -1},
                 {"uint(z)", 0},
                 {"uint(-w)", 0},
                 {"uint(5e9 * w)", ~0U},
                 {"uint(3e9 * w)", 3'000'000'000U},
                 {"float(m + 0x80000180u)", 0x1.000004p31F},
                 {"float(i + 0x1000001)", 0x1p24F},
                 {"5 / i", kLargest},
                 {"5 % i", 5},
                 {"5u / m", ~0U},
                 {"5u % m", 5},
                 {"(i - 7) / 2", -3},
                 {"(i - 7) % 2", -1},
                 {"7 % (i - 2)", 1},
                 {"int(0x80000000) / (i - 1)", kSmallest},
                 {"int(0x80000000) % (i - 1)", 0},
                 {"1 << (i + 33)", 2},
                 {"-8 >> (i + 34)", -2},
                 {"clamp(i, 3, 2)", 2},
                 {"bitfieldExtract(i + 0xF0, 4, 4)", -1},
                 {"bitfieldExtract(m + 0xA0000000u, 28, i + 9)", 10},
                 {"bitfieldExtract(i - 5, 0, 32)", -5},
                 {"bitfieldExtract(i - 5, 3, i)", 0},
                 {"bitfieldInsert(i - 1, 0x15, 4, 4)", 0xFFFFFF5FU},
                 {"bitfieldInsert(i, -1, 30, i + 9)", 0xC0000000U},
                 // The front end's answers for constants are the same.
                 {"5 / 0", kLargest},
                 {"5 % 0", 5},
                 {"-7 % 2", -1}});
}

TEST(ExactMath, PackingRoundsToNearestEven) {
  expectAnswers(
      {{"packHalf2x16(vec2(w, -2))", 0xC0003C00U},
       {"packHalf2x16(vec2(z, -y))", 0xFC007E00U},
       {"packHalf2x16(vec2(2049, 2051) * w)", 0x68026800},
       {"packHalf2x16(vec2(65519, 65520) * w)", 0x7C007BFF},
       {"packHalf2x16(vec2(-1e-9, 6e-8) * w)", 0x00010000},
       {"unpackHalf2x16(m + 0x8001u).x", -0x1p-24F},
       {"packUnorm4x8(vec4(z, 0.5, y, -w))", 0x00FF8000},
       {"packSnorm4x8(vec4(z, 0.5, y, -w))", 0x817F4000U},
       {"packUnorm2x16(vec2(w, 0.5))", 0x8000FFFFU},
       {"packSnorm2x16(vec2(-w, w))", 0x7FFF8001},
       {"unpackUnorm4x8(m + 0x330000u).z", 0.2F},
       {"unpackSnorm4x8(m + 0x8000u).y", -1.0F},
       {"unpackUnorm2x16(m + 0x33330000u).y", 0.2F},
       {"unpackSnorm2x16(m + 0x7FFFu).x", 1.0F},
       {"throughHalfImage(vec4(2051, -65520, 6e-5, 0.3) * w) == vec4(2052, -y, 0, 0.300048828125)",
        1}});
}

TEST(ExactMath, EveryComponentSurvivesUnpackingAndPacking) {
  // No part is the least signed number, which unpacks to -1 as its neighbour does.
  expectAnswers({{"packUnorm4x8(unpackUnorm4x8(m + 0xF3A15C07u))", 0xF3A15C07U},
                 {"packSnorm4x8(unpackSnorm4x8(m + 0x6B93D17Eu))", 0x6B93D17EU},
                 {"packUnorm2x16(unpackUnorm2x16(m + 0xF3A15C07u))", 0xF3A15C07U},
                 {"packSnorm2x16(unpackSnorm2x16(m + 0x9B93717Eu))", 0x9B93717EU}});
}

TEST(ExactMath, EveryHalfSurvivesUnpackingAndPacking) {
  std::vector<suite::Case> cases;
  for (std::uint32_t bits = 1; bits <= 0x7C00; ++bits)
    cases.push_back({bits | (bits | 0x8000) << 16});
  const std::vector<std::uint32_t> results = run("packHalf2x16(unpackHalf2x16(m))", cases);
  for (std::size_t i = 0; i < cases.size(); ++i) ASSERT_EQ(results[i], cases[i][0]);
}

TEST(ExactMath, UnsetValuesAreZeroAndIndicesAreClamped) {
  expectAnswers({{"neverWritten() == vec4(0)", 1},
                 {"inLargeTable(i, i + 69)", 0.0F},
                 {"inLargeTable(i + 69, i + 99)", 1.0F},
                 {"u[i + 9]", 1.0F},
                 {"(u + 2.0)[i - 1]", 2.0F},
                 {"writtenAt(i + 7).z", 0.0F},
                 {"writtenAt(i - 7).xz == vec2(0, 3)", 1},
                 {"cases[m + 99u].w + cases[i - 1].w", bitsOf(1)}});
}

TEST(ExactMath, VectorsAndMatricesAgreeWithDoublePrecision) {
  const glm::dvec4 u(0.75, -1.5, 0.25, 2);
  const glm::dvec4 v(-0.5, 1.25, 3, 0.625);
  const glm::dvec3 a(u);
  const glm::dvec3 b(v);
  const glm::dmat2 m2(u.x, u.y, u.z, u.w);
  const glm::dmat3 m3(a, b, glm::dvec3(u.w, v.w, u.x));
  const glm::dmat4 m4(u, v, glm::dvec4(u.y, u.w, u.x, u.z), glm::dvec4(v.w, v.x, v.z, v.y));
  // Weights that differ everywhere, so that one number notices any misplaced element.
  const glm::dvec4 weights(1, 3, -7, 13);
  const auto weigh = [&](const glm::dmat4& m) { return glm::dot(v, m * weights); };
  const std::pair<std::string, double> vectors[] = {
      {"vec4(dot(u, v), length(u), distance(u.xyz, v.xyz), length(-w))",
       glm::dot(weights, {glm::dot(u, v), glm::length(u), glm::distance(a, b), u.w})},
      {"vec4(cross(u.xyz, v.xyz), 0)", glm::dot(weights, {glm::cross(a, b), 0})},
      {"reflect(u, normalize(v))", glm::dot(weights, glm::reflect(u, glm::normalize(v)))},
      {"refract(normalize(u), normalize(v), 0.5)",
       glm::dot(weights, glm::refract(glm::normalize(u), glm::normalize(v), 0.5))},
      {"refract(normalize(u), normalize(v), 9.0)", 0},
      {"faceforward(u, v, v) + 2.0 * faceforward(u, v, -v)", glm::dot(weights, u)},
      {"vec4(determinant(mat2(u)), determinant(matrix3()), determinant(matrix4()), 0)",
       glm::dot(weights, {glm::determinant(m2), glm::determinant(m3), glm::determinant(m4), 0})},
      {"v * mat4(inverse(mat2(u)))", weigh(glm::dmat4(glm::inverse(m2)))},
      {"v * mat4(inverse(matrix3()))", weigh(glm::dmat4(glm::inverse(m3)))},
      {"v * inverse(matrix4())", weigh(glm::inverse(m4))},
      {"v * (matrix4() * outerProduct(u, v) / w)", weigh(m4 * glm::outerProduct(u, v) / u.w)},
      {"mat3x4(matrix4()) * u.xyz", glm::dot(weights, m4 * glm::dvec4(a, 0))},
  };
  const auto inputs = std::bit_cast<suite::Case>(glm::mat2x4(u, v));
  for (const auto& [expression, truth] : vectors) {
    const float result =
        floatOf(run("dot(vec4(1, 3, -7, 13), " + expression + ")", {&inputs, 1})[0]);
    EXPECT_NEAR(result, truth, 1e-5 * std::max(1.0, std::abs(truth))) << expression;
  }
}

}  // namespace
}  // namespace farfield
