#include "shader/conformance_suite.hpp"

#include <bit>
#include <random>

#include "shader/evaluator.hpp"

namespace farfield::suite {
namespace {

/// The engine's output is fixed by the standard, which the distributions' is not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t word() { return static_cast<std::uint32_t>(engine_()); }
  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(word() % limit); }
  const auto& among(const auto& choices) { return choices[below(std::size(choices))]; }

  /// The bits of a float of either sign, from 2^low up to 2^high.
  std::uint32_t sized(int low, int high) {
    const std::uint32_t exponent = 127 + low + below(high - low);
    return (word() & 0x807FFFFF) | (exponent << 23);
  }

 private:
  std::mt19937 engine_;
};

// clang-format off
constexpr std::uint32_t kSpecialWords[] = {
    0, 0x80000000, 1, 31, 32, 0x807FFFFF,            // Zeros, and denormals or shift counts.
    0x00800000, 0x80800001, 0x00FFFFFF,              // The smallest normal numbers.
    0x7F7FFFFF, 0xFF000000, 0x7F800000, 0xFF800000,  // The largest, and infinities.
    0x7FC00000, 0x7F800001, 0x7FFFFFFF, 0xFFFFFFFF,  // NaNs, or the largest int and -1.
    0x3F800000, 0xBF800000, 0x3F7FFFFF, 0x3F800001,  // Around one.
    0x3F000000, 0xBF000000, 0x3EFFFFFF, 0x40200000,  // Ties and near ties.
    0x40000000, 0xC0000000, 0xC0400000, 0x407FFFFF, 0x3FC90FDB, 0x40490FDB,
    0x43000000, 0xC2FC0000, 0x477FF000, 0x33000001,  // The ends of exp2 and of half floats.
    0x4B000001, 0x4F000000, 0xCF000000, 0x4F800000,  // The ends of the integers.
};
// clang-format on

/// x / y lies as close to halfway between two floats as a quotient can.
void makeHardToDivide(Case& words, Random& random) {
  const std::uint32_t divisor = (random.word() >> 8) | 0x800001;
  std::uint32_t inverse = divisor;
  for (int step = 0; step < 4; ++step) inverse *= 2 - divisor * inverse;
  std::uint64_t midpoint = inverse & 0x1FFFFFF;
  if (midpoint < 0x1000000) midpoint = 0x2000000 - midpoint;
  const std::uint64_t dividend = (midpoint * divisor + 1) >> 25;
  words[0] = std::bit_cast<std::uint32_t>(static_cast<float>(dividend));
  words[1] = std::bit_cast<std::uint32_t>(static_cast<float>(divisor));
}

Case seededCase(int index, Random& random) {
  Case words;
  const int kind = index % 8;
  for (std::uint32_t& word : words) {
    if (kind == 0) {
      word = random.word();
    } else if (kind == 1) {
      word = random.below(80) - 24;
    } else if (kind == 2) {
      word = random.sized(-26, 34);
    } else {
      word = kind == 3 ? random.sized(-3, 8) : random.sized(-4, 1);
    }
  }
  if (kind == 4) makeHardToDivide(words, random);
  // Square roots are nearest to ties just above 1 and just below 4.
  if (kind == 5) words[0] = index % 16 == kind ? 0x3F800000 + index / 16 : 0x407FFFFF - index / 16;
  return words;
}

constexpr const char* kInputs[] = {"x", "y", "z", "w"};
constexpr const char* kConstants[] = {
    "0.0", "1.0", "-1.0", "2.0", "0.5", "0.1", "3.0", "-7.3", "1e-20", "1e30", "(1.0 / 0.0)",
};
// A and B stand for expressions, each the same wherever it recurs. C is a condition.
// clang-format off
constexpr std::string_view kForms[] = {
    "(A + B)", "(A - B)", "(A * B)", "(A / B)", "(-A)", "(A + A)", "(A - A)", "(A * A)",
    "(A * B + A)", "((A + B) - B)", "(A / B * B)", "(1.0 / A)",
    "abs(A)", "sign(A)", "floor(A)", "ceil(A)", "trunc(A)", "round(A)", "fract(A)", "mod(A, B)",
    "(A - trunc(A))", "floor(A + 0.5)", "float(int(A))", "float(uint(A))", "float(int(A) % 3)",
    "min(A, B)", "max(A, B)", "clamp(A, 0.0, 1.0)", "step(A, B)", "mix(A, B, z)",
    "sqrt(A)", "inversesqrt(A)", "length(vec2(A, B))", "sin(A)", "exp2(A)", "log(A)", "pow(A, B)",
    "(C ? A : B)", "(A < B ? A : B)", "mix(A, B, A > B)", "(A < 0.0 ? -A : A)", "(float(C) * A)",
    "float(1 - int(C))", "intBitsToFloat(floatBitsToInt(A) ^ i)",
};
constexpr std::string_view kConditions[] = {
    "(A < B)", "(A >= B)", "(A == B)", "(A != B)", "!(A < B)", "!(A >= B)", "(A <= A)",
    "isnan(A)", "isinf(A)", "(A - B > 0.0)", "(abs(A) >= 0.0)", "(A < 1.0 && B < 1.0)",
    "(A < B || A >= B)", "(C != C)", "any(lessThan(vec2(A, B), v.xy))",
};
// clang-format on

std::string fill(std::string_view form, int depth, Random& random);

std::string randomExpression(int depth, Random& random) {
  if (depth > 0 && random.below(8) != 0) return fill(random.among(kForms), depth - 1, random);
  if (random.below(5) < 3) return random.among(kInputs);
  const bool isLate = random.below(2) == 0;
  return fmt::format("{}({})", isLate ? "late" : "", random.among(kConstants));
}

std::string fill(std::string_view form, int depth, Random& random) {
  const std::string a = randomExpression(depth, random);
  const std::string b = randomExpression(depth, random);
  std::string text;
  for (const char c : form) {
    const bool isInName = !text.empty() && text.back() >= 'a' && text.back() <= 'z';
    if (isInName) {
      text += c;
    } else if (c == 'C') {
      text += fill(random.among(kConditions), depth / 2, random);
    } else {
      text += c == 'A' ? a : c == 'B' ? b : std::string(1, c);
    }
  }
  return text;
}

}  // namespace

std::vector<Operation> randomExpressions(std::uint32_t seed, int count) {
  Random random(seed);
  std::vector<Operation> expressions(count);
  for (Operation& each : expressions)
    each = {"random expressions", fill(random.among(kForms), 2, random)};
  return expressions;
}

std::vector<Case> cases(int seeded) {
  Random random(1);
  std::vector<Case> all;
  for (const std::uint32_t first : kSpecialWords) {
    for (const std::uint32_t second : kSpecialWords) {
      Case& words = all.emplace_back(Case{first, second});
      for (std::uint32_t& word : std::span(words).subspan(2)) {
        word = random.below(3) == 0 ? random.among(kSpecialWords) : random.sized(-2, 2);
      }
    }
  }
  for (int index = 0; index < seeded; ++index) all.push_back(seededCase(index, random));
  return all;
}

ShaderSource shaderFor(std::span<const Operation> operations) {
  std::string text = "#include \"conformance/cases.glsl\"\n";
  for (const Operation& each : operations) text += each.definitions;
  text += "\nvoid main() {\nif (!loadCase()) return;\n";
  for (std::size_t i = 0; i < operations.size(); ++i) {
    text += fmt::format("report({}, word({}));\n", i, operations[i].expression);
  }
  return {.file = "conformance", .text = text + "}\n"};
}

Extent halvesFor(std::size_t caseCount) { return {256, static_cast<int>(caseCount / 256) + 1}; }

std::vector<std::uint32_t> evaluate(std::span<const Operation> operations,
                                    std::span<const Case> cases, const CompileOptions& options) {
  std::vector<std::uint32_t> results(operations.size() * cases.size());
  const Extent size = halvesFor(cases.size());
  std::vector<std::byte> halves(size.area() * infoOf(Format::RGBA16F).texelBytes());

  Evaluator evaluator(compileShader(shaderFor(operations), options));
  evaluator.bindInput("Cases", std::as_bytes(cases));
  evaluator.bindOutput("Results", std::as_writable_bytes(std::span(results)));
  evaluator.bindImage("halves", {Format::RGBA16F, {size.width, size.height, 1}}, halves);
  evaluator.runInvocations(cases.size());
  return results;
}

}  // namespace farfield::suite
