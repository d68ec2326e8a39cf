// glslang works out constant expressions such as sin(0.5) with libm, whose last bit varies from one
// machine to the next. The linker's --wrap sends those calls here instead.

#include <sleef.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
double __wrap_sin(double x) { return Sleef_cinz_sind1_u10purec(x); }
double __wrap_cos(double x) { return Sleef_cinz_cosd1_u10purec(x); }
double __wrap_tan(double x) { return Sleef_cinz_tand1_u10purec(x); }
double __wrap_asin(double x) { return Sleef_cinz_asind1_u10purec(x); }
double __wrap_acos(double x) { return Sleef_cinz_acosd1_u10purec(x); }
double __wrap_atan(double x) { return Sleef_cinz_atand1_u10purec(x); }
double __wrap_exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double __wrap_exp2(double x) { return Sleef_cinz_exp2d1_u10purec(x); }
double __wrap_log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double __wrap_log2(double x) { return Sleef_cinz_log2d1_u10purec(x); }
double __wrap_atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double __wrap_pow(double x, double y) { return Sleef_cinz_powd1_u10purec(x, y); }
}
// NOLINTEND(readability-identifier-naming)
