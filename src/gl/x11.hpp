#pragma once

#include <functional>

#include "image/image.hpp"

struct GLFWwindow;

/// What GLFW does not offer, and only the X server can.
namespace farfield::gl {

/// Xlib ends the process when its display goes away. While one of these lives, it first calls
/// `lastAct`, which may not use any window.
class OnDisplayLoss {
 public:
  explicit OnDisplayLoss(std::function<void()> lastAct);
  ~OnDisplayLoss();
  OnDisplayLoss(const OnDisplayLoss&) = delete;
  OnDisplayLoss& operator=(const OnDisplayLoss&) = delete;
};

/// Asks the X server to keep the pixels of a window that others cover.
void keepCoveredPixels(GLFWwindow* window);

/// What the X server holds for a window. OpenGL's front buffer may be only the driver's own copy.
Image readWindowPixels(GLFWwindow* window, Extent size);

}  // namespace farfield::gl
