#include "gl/x11.hpp"

#include <bit>
#include <memory>

#include "core/error.hpp"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xutil.h>

namespace farfield::gl {
namespace {

std::function<void()> actOnDisplayLoss;

}  // namespace

OnDisplayLoss::OnDisplayLoss(std::function<void()> lastAct) {
  actOnDisplayLoss = std::move(lastAct);
  XSetIOErrorHandler([](Display*) {
    actOnDisplayLoss();
    return 0;
  });
}

OnDisplayLoss::~OnDisplayLoss() { XSetIOErrorHandler(nullptr); }

void keepCoveredPixels(GLFWwindow* window) {
  XSetWindowAttributes attributes{.backing_store = WhenMapped};
  XChangeWindowAttributes(glfwGetX11Display(), glfwGetX11Window(window), CWBackingStore,
                          &attributes);
}

Image readWindowPixels(GLFWwindow* window, Extent size) {
  // Xlib's own handler would end the process.
  const XErrorHandler previous = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  const auto destroy = [](XImage* image) { XDestroyImage(image); };
  const std::unique_ptr<XImage, decltype(destroy)> source(
      XGetImage(glfwGetX11Display(), glfwGetX11Window(window), 0, 0, size.width, size.height,
                AllPlanes, ZPixmap));
  XSetErrorHandler(previous);
  if (!source) fail("cannot read the window: it is hidden, or partly off the screen");
  if (std::popcount(source->green_mask) != 8) {
    fail("cannot read the window: the display has {} bits a channel, not 8",
         std::popcount(source->green_mask));
  }

  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const unsigned long pixel = XGetPixel(source.get(), x, y);
      const auto channel = [&](unsigned long mask) {
        return static_cast<std::uint8_t>(pixel >> std::countr_zero(mask));
      };
      image.at(x, y) = {channel(source->red_mask), channel(source->green_mask),
                        channel(source->blue_mask)};
    }
  }
  return image;
}

}  // namespace farfield::gl
