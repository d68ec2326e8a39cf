#pragma once

/// Transcendental functions with the same bits on every machine, which libm's do not have.
/// Whatever reaches a pixel uses these.
namespace farfield::host {

struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Exact at every multiple of 90 degrees.
SinCos sinCosDegrees(double degrees);
double tanDegrees(double degrees);
double exp2(double x);

}  // namespace farfield::host
