#pragma once

#include <numbers>

/// Transcendental functions with the same bits on every machine, which libm's do not have.
/// Whatever reaches a pixel uses these.
namespace farfield::host {

constexpr double toDegrees(double radians) { return radians * (180 / std::numbers::pi); }

struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Exact at every multiple of 90 degrees.
SinCos sinCosDegrees(double degrees);
double tanDegrees(double degrees);
double acosDegrees(double cosine);
double exp2(double x);
double pow(double base, double exponent);

}  // namespace farfield::host
