#pragma once

#include <memory>
#include <string>

#include "core/vsync.hpp"
#include "gl/device.hpp"
#include "image/image.hpp"

struct GLFWwindow;

namespace farfield::gl {

struct WindowOptions {
  std::string title = "Farfield";
  Extent size{1280, 720};
  Vsync vsync = Vsync::On;
  bool resizable = true;
  /// Multiplies the size by the desktop's scale.
  bool scaleToMonitor = false;
  /// What the error suggests if no window opens.
  std::string advice = "with no display, run under ci/with-display or xvfb-run";
};

struct Monitor {
  std::string name;
  /// 0 if the display does not say.
  int hertz = 0;
};

/// What a driver offers.
struct SwapControl {
  bool interval = false;
  bool tear = false;

  /// A mode that is not supported falls back to On.
  Vsync applied(Vsync wanted) const {
    return !interval || (wanted == Vsync::Adaptive && !tear) ? Vsync::On : wanted;
  }
};

/// In milliseconds.
struct Presentation {
  /// Until the driver had finished the frame.
  double finishing = 0;
  /// For the display, after that.
  double wait = 0;
};

/// A window on the display, with a device of its own.
class Window {
 public:
  explicit Window(const WindowOptions& options = {});
  ~Window();

  Device& device();
  /// In pixels.
  Extent size() const;
  bool closeRequested() const;
  bool isMinimised() const;
  /// Of the desktop: 2 where things should be drawn twice as large.
  float contentScale() const;
  /// The one that holds the window's middle.
  Monitor monitor() const;
  /// For input.
  GLFWwindow* handle() const;

  void setTitle(const std::string& title);
  /// Returns the mode really applied.
  Vsync setVsync(Vsync wanted);

  /// Copies a picture to the top left of the back buffer with no conversion; the rest is black.
  /// A texture must be RGBA8UI.
  void draw(const Texture2D& picture);
  void draw(const Image& picture);
  /// The same, but enlarged to fill the window, with no filtering.
  void stretch(const Texture2D& picture);

  /// Shows what was drawn, and handles the window's events.
  Presentation present();

  /// What the display has for the window: the pixels last presented.
  Image read();

 private:
  struct State;

  void drawOver(const Texture2D& picture, Extent covered);

  std::unique_ptr<State> state_;
};

}  // namespace farfield::gl
