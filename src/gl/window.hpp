#pragma once

#include <memory>
#include <string>

#include "gl/device.hpp"
#include "image/image.hpp"

namespace farfield::gl {

struct WindowOptions {
  std::string title = "Farfield";
  Extent size{1280, 720};
  bool vsync = true;
  bool resizable = true;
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

  /// Copies a picture to the top left of the back buffer with no conversion; the rest is black.
  /// A texture must be RGBA8UI.
  void draw(const Texture2D& picture);
  void draw(const Image& picture);

  /// Shows what was drawn, and handles the window's events.
  void present();

  /// What the display has for the window: the pixels last presented.
  Image read();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield::gl
