#pragma once

#include "image/image.hpp"

struct GLFWwindow;

namespace farfield::gl {

/// Asks the X server to keep the pixels of a window that others cover.
void keepCoveredPixels(GLFWwindow* window);

/// What the X server holds for a window. OpenGL's front buffer may be only the driver's own copy.
Image readWindowPixels(GLFWwindow* window, Extent size);

}  // namespace farfield::gl
