#pragma once

// For src/gl alone: this header brings in OpenGL.

#include <glad/gl.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/denormals.hpp"
#include "gl/device.hpp"
#include "gl/staging.hpp"

namespace farfield::gl {

struct ContextRequest {
  /// Of OpenGL 4.
  int minorVersion;
  bool reportsResets;
};

/// Best first.
inline constexpr ContextRequest kContextRequests[] = {{6, true}, {5, true}, {6, false}, {5, false}};

/// An OpenGL context, headless or a window's.
class Context {
 public:
  Context() = default;
  virtual ~Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Makes the GL calls in `calls`, then throws any error that the driver reported, naming
  /// `subject`. Denormals are flushed, as a software driver may run shaders on this thread.
  template <class Calls>
  void call(std::string_view subject, const Calls& calls) {
    const FlushDenormals flush;
    if (!makeCurrent()) failToMakeCurrent();
    calls();
    throwReportedError(subject);
  }

  /// The same, for calls that take something from the driver. After a reset that is not to be
  /// trusted, and some drivers tell of one only when asked.
  template <class Calls>
  void fetch(std::string_view subject, const Calls& calls) {
    call(subject, calls);
    throwIfLost();
  }

  void barrier(GLbitfield bits) {
    call("a barrier", [&] { glMemoryBarrier(bits); });
  }

  /// Returns whether it worked.
  bool makeCurrent() noexcept;
  /// Leaves the thread with no context.
  static void detachCurrent() noexcept;

  /// This context, then as many that share its objects as make `count`, if it can have any.
  std::vector<Context*> withShared(std::size_t count);

  DriverInfo driver;
  Limits limits;
  Counters counters;
  Staging staging;

 protected:
  /// A subclass calls these once its context exists, and before destroying it.
  void start(GLADloadfunc load);
  void stop() noexcept;

 private:
  /// Makes this the thread's context, or leaves the thread with none.
  virtual bool attach(bool attached) noexcept = 0;
  /// Null if there can be none.
  virtual std::unique_ptr<Context> openShared() { return nullptr; }

  [[noreturn]] static void failToMakeCurrent();
  void throwReportedError(std::string_view subject);
  void throwIfLost();

  std::vector<std::unique_ptr<Context>> shared_;
  std::string reportedError_;
  bool isLost_ = false;
};

std::shared_ptr<Context> openHeadlessContext(const DeviceChoice& choice);

/// An object that needs no class of its own.
class PlainObject : public Object {
 public:
  using Object::Kind;

  PlainObject(Device& device, Kind kind, std::string label)
      : Object(device.context(), kind, std::move(label)) {}
};

/// How much of a label every driver accepts.
inline GLsizei debugLength(std::string_view label) {
  return static_cast<GLsizei>(label.substr(0, 255).size());
}

struct GlFormat {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

GlFormat glFormatOf(Format format);

}  // namespace farfield::gl
