#include "core/host_math.hpp"

#include <sleef.h>

#include <cmath>

namespace farfield::host {

SinCos sinCosDegrees(double degrees) {
  const auto pair = Sleef_cinz_sincospid1_u05purec(std::fmod(degrees, 360.0) / 180.0);
  return {pair.x, pair.y};
}

double tanDegrees(double degrees) {
  const SinCos angle = sinCosDegrees(degrees);
  return angle.sin / angle.cos;
}

double acosDegrees(double cosine) { return toDegrees(Sleef_cinz_acosd1_u10purec(cosine)); }

double exp2(double x) { return Sleef_cinz_exp2d1_u10purec(x); }

double pow(double base, double exponent) { return Sleef_cinz_powd1_u10purec(base, exponent); }

}  // namespace farfield::host
