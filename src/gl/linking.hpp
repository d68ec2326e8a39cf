#pragma once

// For src/gl alone: this header brings in OpenGL.

#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/disk_cache.hpp"
#include "gl/context.hpp"

namespace farfield::gl {

struct Stage {
  GLenum kind;
  const char* glsl;
};

/// The driver may go on with it in the background.
void startLinking(Context& context, const Object& program, std::initializer_list<Stage> stages);
/// Waits for the driver, and throws its log if it refused.
void finishLinking(Context& context, const Object& program);

/// Takes a compute program from GLSL to linked, by way of a cache of program binaries
/// (ARB_get_program_binary). A binary that is damaged, or that the driver refuses, is a miss.
/// llvmpipe's holds only its IR, and the machine code is in Mesa's own cache.
class Linkage {
 public:
  Linkage(const Program& program, Hash driver, DiskCache cache);
  ~Linkage();
  Linkage(const Linkage&) = delete;
  Linkage& operator=(const Linkage&) = delete;

  /// False while llvmpipe has yet to see it. It can then be given to any shared context.
  bool hasHome() const { return home_ != nullptr; }
  /// Where it runs, since llvmpipe keeps machine code for each context. Its dispatches are over
  /// when they return, so the contexts need no fences.
  Context& home() const { return *home_; }
  /// Of `kPieceUniform`.
  int pieceLocation() const { return pieceLocation_.value_or(-1); }

  /// Makes it the current program of its home, which becomes `context` if it has none yet. Waits
  /// until it is linked, or throws the driver's log.
  void use(const Program& program, Context& context, std::span<const Argument> arguments);

 private:
  void start(const Program& program, Context& context);
  void finish(const Program& program, Context& context);
  GLuint variantFor(const Program& program, std::span<const Argument> arguments);

  DiskCache cache_;
  Hash key_;
  Context* home_ = nullptr;
  bool isFromCache_ = false;
  /// Asked for at the first use, so that a driver can compile a frame's programs side by side.
  std::optional<int> pieceLocation_;
  /// On llvmpipe, by the kinds of texture bound. The first is the program itself.
  std::map<Hash, GLuint> variants_;
  std::vector<GLuint> copies_;
};

}  // namespace farfield::gl
