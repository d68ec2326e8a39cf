#include "core/denormals.hpp"

#include <pmmintrin.h>

namespace farfield {

FlushDenormals::FlushDenormals() : previousMode_(_mm_getcsr()) {
  _mm_setcsr(previousMode_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}

FlushDenormals::~FlushDenormals() { _mm_setcsr(previousMode_); }

}  // namespace farfield
