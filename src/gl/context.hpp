#pragma once

// For src/gl alone: this header brings in OpenGL.

#include <glad/gl.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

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

  DriverInfo driver;
  Limits limits;
  Counters counters;
  Staging staging;

 protected:
  /// A subclass calls these once its context exists, and before destroying it.
  void start(GLADloadfunc load);
  void stop() noexcept;

  /// EGL refuses a thread that has a GLX context, and the other way round.
  static void detachCurrent() noexcept;

 private:
  /// Makes this the thread's context, or leaves the thread with none.
  virtual bool attach(bool attached) noexcept = 0;

  [[noreturn]] static void failToMakeCurrent();
  void throwReportedError(std::string_view subject);
  void throwIfLost();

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

struct Stage {
  GLenum kind;
  const char* glsl;
};

/// The driver may go on with it in the background.
void startLinking(const Object& program, std::initializer_list<Stage> stages);
/// Waits for the driver, and throws its log if it refused.
void finishLinking(const Object& program);

struct GlFormat {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

GlFormat glFormatOf(Format format);

}  // namespace farfield::gl
