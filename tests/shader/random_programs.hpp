#pragma once

#include <fmt/core.h>

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "shader/conformance_suite.hpp"

namespace farfield::test {

/// Seeded functions with branches, loops, calls and aggregates, from a grammar whose symbols are
/// `$` and a letter.
class RandomPrograms {
 public:
  explicit RandomPrograms(std::uint32_t seed) : random_(seed) {}

  std::vector<suite::Operation> take(int count) {
    std::vector<suite::Operation> programs(count);
    for (suite::Operation& each : programs) {
      ++program_;
      each.definitions = expand("struct Pair$P { float one; vec2 two; }; float kept$P;\n", 0);
      for (function_ = 0; function_ < kFunctions; ++function_)
        each.definitions += expand(kFunction, 3);
      each.definitions += expand(kCaller, 0);
      each.expression = expand("run$P()", 0);
      each.name = each.definitions;
    }
    return programs;
  }

 private:
  static constexpr int kFunctions = 3;
  static constexpr std::string_view kFunction = R"(
    float f$P_$N(float a, inout float b, inout Pair$P pair, const int slot) {
      float c = $K, unset, list[3] = float[](a, $K, z);
      vec3 r = vec3(a, b, $K);
      $S $S $S
      return a + c * r.y - list[slot] + min(unset, r.x);
    })";
  static constexpr std::string_view kCaller = R"(
    vec4 run$P() {
      Pair$P pair = Pair$P(w, v.xy);
      float b = y, result = f$P_$F(x, b, pair, 1);
      return vec4(result, b, pair.one + pair.two.y, kept$P);
    })";

  std::string_view among(std::initializer_list<std::string_view> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string_view statement(int depth) {
    if (depth <= 0 || random_() % 3 == 0) {
      return among({"$V = $E;", "$V = $E;", "$V += $E;", "r = r.yzx * $E;", "r.xz = pair.two;",
                    function_ > 0 ? "{ float t = $V; $V = f$P_$F($E, t, pair, 2) + t; }" : "",
                    loops_ > 0 ? "if ($C) break;" : "if ($C) { b = $E; return $E; }",
                    loops_ > 0 ? "if ($C) { $V = $E; continue; }" : "pair = Pair$P(c, r.xy);"});
    }
    return among({"$S $S", "if ($C) { $S }", "if ($C) { $S } else { $S }",
                  "for (int n = 0; n < 3; ++n) { $B }",
                  "for (int n = 0; n < (j & 3) && $C; ++n) { $B }",
                  "{ int n = 0; do { $B } while (++n < 3 && $C); }",
                  "switch (k & 3) { case 0: $V = $E; case 1: $V = $E; break; default: $V = $E; }"});
  }

  std::string_view expression(int depth) {
    if (depth <= -2 || random_() % 4 == 0) return among({"$V", "$V", "$K", "z", "v.w"});
    return among({"($E + $E)", "($E - $E)", "($E * $E)", "($E / $E)", "(1.0 / $E)", "abs($E)",
                  "sqrt($E)", "min($E, $E)", "max($E, $K)", "clamp($E, 0.25, 2.0)", "length(r)",
                  "(2.0 * clamp($E, -1.0, 1.0) - $E)", "floor($E)", "($C ? $E : $E)"});
  }

  std::string symbol(char letter, int depth) {
    switch (letter) {
      case 'P':
        return std::to_string(program_);
      case 'N':
        return std::to_string(function_);
      case 'F':
        return std::to_string(function_ - 1);
      case 'K':
        return std::string(among({"0.0", "1.0", "(-1.0)", "0.3", "2.0", "1e-30", "1e30"}));
      case 'V':
        return expand(among({"a", "b", "c", "unset", "r.x", "r.y", "r[i]", "list[0]", "list[slot]",
                             "pair.one", "pair.two.y", "kept$P"}),
                      depth);
      case 'C':
        return expand(
            among({"$E < $E", "$V >= $K", "z < w", "slot == 1", "($V > 0.0 && $E != $E)"}),
            std::min(depth, 0) - 1);
      case 'E':
        return expand(expression(depth), std::min(depth, 0) - 1);
      case 'S':
        return expand(statement(depth), depth - 1) + "\n";
      default:
        ++loops_;
        const std::string body = expand("$S $S", depth);
        --loops_;
        return body;
    }
  }

  std::string expand(std::string_view form, int depth) {
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i) {
      text += form[i] == '$' ? symbol(form[++i], depth) : std::string(1, form[i]);
    }
    return text;
  }

  std::mt19937 random_;
  int program_ = 0;
  int function_ = 0;
  int loops_ = 0;
};

}  // namespace farfield::test
