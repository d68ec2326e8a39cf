#pragma once

namespace farfield::test {

#ifdef __has_feature
inline constexpr bool kHasAddressSanitizer = __has_feature(address_sanitizer);
#else
inline constexpr bool kHasAddressSanitizer = false;
#endif

}  // namespace farfield::test
