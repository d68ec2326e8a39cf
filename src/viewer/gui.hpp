#pragma once

#include <vector>

#include "gl/window.hpp"

namespace farfield::viewer {

/// Dear ImGui on a window, and the window's input. Only one may exist at a time.
class Gui {
 public:
  struct Press {
    int key = 0;  ///< GLFW's.
    bool control = false;
  };

  explicit Gui(gl::Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void beginFrame();
  /// No events may be handled between the two.
  void endFrame();
  void draw();

  /// The keys pressed before this frame began, however briefly. While typing, only those with Ctrl.
  const std::vector<Press>& presses() const { return presses_; }
  bool isHeld(int key) const;
  bool isPressed(int key) const;
  bool hasButtonDown() const;

  /// Handles events, waiting up to this long for one.
  void pump(double seconds = 0);
  /// Whether a key, a button, the wheel or the window's size has asked for something this frame.
  bool hasOrders() const { return hasOrders_; }
  /// The same, or the pointer has moved, or the window needs drawing.
  bool isDisturbed() const { return isDisturbed_ || hasOrders_; }
  bool hasWaiting(int key) const;

 private:
  void rescale();

  gl::Window& window_;
  float scale_ = 0;
  std::vector<Press> waiting_;
  std::vector<Press> presses_;
  bool hasOrders_ = false;
  bool isDisturbed_ = false;
};

}  // namespace farfield::viewer
