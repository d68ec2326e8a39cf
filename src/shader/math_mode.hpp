#pragma once

namespace farfield {

enum class Math {
  Exact,   ///< The same bits on every driver.
  Native,  ///< The driver's own operations.
};

}  // namespace farfield
