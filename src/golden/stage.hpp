#pragma once

#include <memory>
#include <string>

#include "core/error.hpp"
#include "render/renderer.hpp"

namespace farfield {

/// The driver failed the conformance test, so its pictures say nothing about the goldens.
class InexactDriver : public Error {
 public:
  explicit InexactDriver(std::string cause) : Error({}, std::move(cause)) {}
};

/// What a probe draws with. It opens no device until one is needed.
class Stage {
 public:
  /// `device` is as `--device` takes it.
  explicit Stage(std::string device);
  ~Stage();

  Picture render(const Scene& scene, const Shot& shot);

  /// The headless device that `--device` chose, already vetted.
  gl::Device& device();

  /// For a device that the probe opened itself, such as a window's: names it in the reports, and
  /// throws `InexactDriver` unless it passes the conformance test with `math`.
  void vet(gl::Device& device, Math math = Math::Exact);

  /// Empty if no device was used.
  const std::string& driver() const { return driver_; }

 private:
  std::string choice_;
  std::string driver_;
  std::unique_ptr<gl::Device> device_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace farfield
