#pragma once

namespace farfield {

/// When a window's frames reach the display.
enum class Vsync {
  On,        ///< Each waits for a refresh.
  Adaptive,  ///< The same, but one that is late is shown at once, and may tear.
  Off,
};

}  // namespace farfield
