#include "gl/linking.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <bit>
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

bool isLinked(GLuint program) {
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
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
std::string binaryOf(GLuint program) {
  GLint length = 0;
  if (!binaryFormats().empty()) glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
  if (length <= 0) return {};
  GLenum format = 0;
  std::string binary(sizeof format + length, '\0');
  glGetProgramBinary(program, length, &length, &format, &binary[sizeof format]);
  std::memcpy(binary.data(), &format, sizeof format);
  binary.resize(sizeof format + length);
  return binary;
}

/// Returns whether the driver took it.
bool loadBinary(GLuint program, std::string_view binary) {
  GLint format = 0;
  if (binary.size() <= sizeof format) return false;
  std::memcpy(&format, binary.data(), sizeof format);
  binary.remove_prefix(sizeof format);
  // Any other format would be an error, and not just a refusal.
  if (std::ranges::count(binaryFormats(), format) == 0) return false;
  glProgramBinary(program, format, binary.data(), static_cast<GLsizei>(binary.size()));
  return isLinked(program);
}

glm::uvec3 sidesOf(const Texture& texture) {
  if (texture.dimensions() == 3) return static_cast<const Texture3D&>(texture).size();
  const Extent size = static_cast<const Texture2D&>(texture).size();
  return {size.width, size.height, 1};
}

/// llvmpipe compiles a program anew for other formats, and where other sides are powers of two.
Hash kindsOfTexture(const Program& program, std::span<const Argument> arguments) {
  Hash kinds;
  for (const Argument& argument : arguments) {
    const auto* given = std::get_if<const Texture*>(&argument.resource);
    if (!given || !program.find(argument.name)) continue;
    const Texture& texture = **given;
    const glm::uvec3 sides = sidesOf(texture);
    const std::array<int, 4> kind{static_cast<int>(texture.format()), std::has_single_bit(sides.x),
                                  std::has_single_bit(sides.y), std::has_single_bit(sides.z)};
    kinds = kinds.then(argument.name).then(bytesOf(kind));
  }
  return kinds;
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
  bool linked = false;
  context.fetch(program.label(), [&] { linked = isLinked(program.id()); });
  if (linked) return;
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
  const std::string binary = cache_.load(key_).value_or("");
  context.call(program.label(), [&] { isFromCache_ = loadBinary(program.id(), binary); });
  if (isFromCache_) {
    home_ = &context;
    ++context.counters.binariesLoaded;
  } else if (!context.driver.isSoftware()) {
    // llvmpipe would do it here and now. It waits for `compileSideBySide` or its first use.
    start(program, context);
  }
}

Linkage::~Linkage() {
  if (copies_.empty() || !home().makeCurrent()) return;
  for (const GLuint copy : copies_) glDeleteProgram(copy);
}

void Linkage::use(const Program& program, Context& context, std::span<const Argument> arguments) {
  if (!pieceLocation_) finish(program, context);
  home().call(program.label(), [&] {
    glUseProgram(home().driver.isSoftware() ? variantFor(program, arguments) : program.id());
  });
}

void Linkage::finish(const Program& program, Context& context) {
  if (!hasHome()) start(program, context);
  if (!isFromCache_) {
    finishLinking(home(), program);
    std::string binary;
    home().fetch(program.label(), [&] { binary = binaryOf(program.id()); });
    if (!binary.empty()) cache_.store(key_, binary);
  }
  home().call(program.label(),
              [&] { pieceLocation_ = glGetUniformLocation(program.id(), kPieceUniform); });
}

void Linkage::start(const Program& program, Context& context) {
  home_ = &context;
  startLinking(context, program, {{GL_COMPUTE_SHADER, program.shader().glsl.c_str()}});
}

/// llvmpipe caches machine code under a hash of the program's IR, which compiling then alters. So a
/// second variant would be stored under a hash that no warm run asks for. Each gets a fresh copy.
GLuint Linkage::variantFor(const Program& program, std::span<const Argument> arguments) {
  const auto [variant, isNew] =
      variants_.try_emplace(kindsOfTexture(program, arguments), program.id());
  if (isNew && variants_.size() > 1) {
    const GLuint copy = copies_.emplace_back(glCreateProgram());
    if (loadBinary(copy, binaryOf(program.id()))) variant->second = copy;
  }
  return variant->second;
}

}  // namespace farfield::gl
