#include "gl/linking.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/error.hpp"

namespace farfield::gl {
namespace {

template <class GetLog>
std::string logOf(GLuint id, GetLog getLog) {
  std::string log(4096, '\0');
  GLsizei length = 0;
  getLog(id, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

bool isLinked(Context& context, const Object& program) {
  GLint linked = GL_FALSE;
  context.fetch(program.label(), [&] { glGetProgramiv(program.id(), GL_LINK_STATUS, &linked); });
  return linked != GL_FALSE;
}

/// None where the driver's own cache is switched off, on Mesa.
std::vector<GLint> binaryFormats() {
  GLint count = 0;
  glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
  std::vector<GLint> formats(count);
  if (count > 0) glGetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats.data());
  return formats;
}

/// Its format and then its bytes, or nothing if the driver has none to give.
std::string binaryOf(Context& context, const Object& program) {
  std::string binary;
  context.fetch(program.label(), [&] {
    GLint length = 0;
    if (!binaryFormats().empty()) glGetProgramiv(program.id(), GL_PROGRAM_BINARY_LENGTH, &length);
    if (length <= 0) return;
    GLenum format = 0;
    binary.resize(sizeof format + length);
    glGetProgramBinary(program.id(), length, &length, &format, &binary[sizeof format]);
    std::memcpy(binary.data(), &format, sizeof format);
    binary.resize(sizeof format + length);
  });
  return binary;
}

/// Returns whether the driver took it.
bool loadBinary(Context& context, const Object& program, std::string_view binary) {
  GLint format = 0;
  if (binary.size() <= sizeof format) return false;
  std::memcpy(&format, binary.data(), sizeof format);
  binary.remove_prefix(sizeof format);
  context.call(program.label(), [&] {
    // Any other format would be an error, and not just a refusal.
    if (std::ranges::count(binaryFormats(), format) == 0) return;
    glProgramBinary(program.id(), format, binary.data(), static_cast<GLsizei>(binary.size()));
  });
  return isLinked(context, program);
}

}  // namespace

void startLinking(Context& context, const Object& program, std::initializer_list<Stage> stages) {
  context.call(program.label(), [&] {
    for (const Stage& stage : stages) {
      const GLuint shader = glCreateShader(stage.kind);
      glShaderSource(shader, 1, &stage.glsl, nullptr);
      glCompileShader(shader);
      glAttachShader(program.id(), shader);
      glDeleteShader(shader);
    }
    glProgramParameteri(program.id(), GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    glLinkProgram(program.id());
  });
}

void finishLinking(Context& context, const Object& program) {
  if (isLinked(context, program)) return;
  std::array<GLuint, 2> shaders{};
  GLsizei count = 0;
  glGetAttachedShaders(program.id(), shaders.size(), &count, shaders.data());
  std::string log;
  for (const GLuint shader : std::span(shaders).first(count)) {
    log += logOf(shader, glGetShaderInfoLog);
  }
  failAt({program.label()}, "the driver refuses the compiled shader:\n{}{}", log,
         logOf(program.id(), glGetProgramInfoLog));
}

Linkage::Linkage(const Program& program, Hash driver, DiskCache cache)
    : cache_(std::move(cache)), key_(driver.then("program binary").then(program.shader().glsl)) {
  Context& context = program.context();
  isFromCache_ = loadBinary(context, program, cache_.load(key_).value_or(""));
  if (isFromCache_) {
    home_ = &context;
    ++context.counters.binariesLoaded;
  } else if (!context.driver.isSoftware()) {
    // llvmpipe would do it here and now. It waits for `compileSideBySide` or its first use.
    start(program, context);
  }
}

void Linkage::finish(const Program& program, Context& context) {
  if (pieceLocation_) return;
  if (!hasHome()) start(program, context);
  if (!isFromCache_) {
    finishLinking(home(), program);
    const std::string binary = binaryOf(home(), program);
    if (!binary.empty()) cache_.store(key_, binary);
  }
  home().call(program.label(),
              [&] { pieceLocation_ = glGetUniformLocation(program.id(), kPieceUniform); });
}

void Linkage::start(const Program& program, Context& context) {
  home_ = &context;
  startLinking(context, program, {{GL_COMPUTE_SHADER, program.shader().glsl.c_str()}});
}

}  // namespace farfield::gl
