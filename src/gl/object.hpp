#pragma once

#include <memory>
#include <string>

namespace farfield::gl {

class Context;

/// Owns one of the driver's objects, and keeps its context alive.
class Object {
 public:
  Object(Object&& other) noexcept;
  Object& operator=(Object&& other) noexcept;
  ~Object();

  /// Shown in errors and in frame debuggers.
  const std::string& label() const { return label_; }
  /// The driver's name for it.
  unsigned id() const { return id_; }
  Context& context() const { return *context_; }

 protected:
  enum class Kind { Buffer, BufferTexture, Texture2D, Texture3D, Program, Timer, VertexArray };

  Object(std::shared_ptr<Context> context, Kind kind, std::string label);

  /// Deletes it now, in `context`, which is its own or shares with it.
  void release(Context& context) noexcept;

 private:
  std::shared_ptr<Context> context_;
  Kind kind_;
  unsigned id_ = 0;
  std::string label_;
};

}  // namespace farfield::gl
