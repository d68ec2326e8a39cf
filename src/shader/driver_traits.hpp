#pragma once

#include <cstdint>
#include <string_view>

namespace farfield {

/// A way to a correctly rounded quotient or square root.
enum class Rounding : std::uint8_t {
  Portable,  ///< An estimate, corrected with integers.
  Fused,     ///< An estimate, corrected with an fma that rounds once.
  Native,    ///< The driver's own is right.
};

constexpr std::string_view nameOf(Rounding rounding) {
  constexpr std::string_view kNames[] = {"portable", "fused", "native"};
  return kNames[static_cast<int>(rounding)];
}

/// What the lowering may rely on in a driver. No value changes a result, only its cost.
struct DriverTraits {
  /// Silently ends all loops after some number of iterations, which shaders must watch for.
  bool limitsLoops = false;
  Rounding division = Rounding::Portable;
  Rounding squareRoot = Rounding::Portable;
  /// Keeps `a < b ? a : b` without a slow `precise`.
  bool keepsSelections = false;
  /// Its own `min` and `max` ignore a NaN.
  bool ignoresNan = false;
  /// See shader/loop_rotation.hpp.
  bool overrunsLoops = false;
  /// See shader/lane_counters.hpp.
  bool sharesCounters = false;
  /// Turns floats into integers one lane at a time.
  bool convertsSlowly = false;
  /// Its own `int(x)` and `uint(x)` give the nearest that fits, and zero for a NaN.
  bool saturates = false;
  /// Under `precise` it never takes `!(a < b)` for `a >= b`.
  bool keepsNegations = false;
  /// Never assumes that `x - floor(x)` is less than one.
  bool keepsFractions = false;
  /// Makes one instruction of `a < b ? a : b`, and three of `min(a, b)`.
  bool selectsQuickly = false;
  /// An instruction reads a uniform as cheaply as a literal.
  bool readsUniformsFreely = false;

  bool operator==(const DriverTraits&) const = default;
};

/// The CPU evaluator's.
inline constexpr DriverTraits kHostTraits{.division = Rounding::Native,
                                          .squareRoot = Rounding::Native};

}  // namespace farfield
