#include "gl/program.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "gl/context.hpp"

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

void bindTo(const Binding& binding, const Buffer& buffer) {
  if (binding.kind == Binding::Kind::UniformBuffer) {
    glBindBufferBase(GL_UNIFORM_BUFFER, binding.index, buffer.id());
    return;
  }
  // Without the padding, so that length() is right. A range cannot be empty.
  const auto bytes = std::max<GLsizeiptr>(static_cast<GLsizeiptr>(buffer.size()), 1);
  glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding.index, buffer.id(), 0, bytes);
}

void bindTo(const Binding& binding, const Texture& texture) {
  if (binding.kind == Binding::Kind::Texture) {
    glBindTextureUnit(binding.index, texture.id());
    return;
  }
  glBindImageTexture(binding.index, texture.id(), 0, texture.dimensions() == 3, 0, GL_READ_WRITE,
                     glFormatOf(texture.format()).internal);
}

void bindTo(const Binding& binding, const TexelBuffer& texels) {
  glBindTextureUnit(binding.index, texels.id());
}

bool isBlock(const Binding& binding) {
  return binding.kind == Binding::Kind::UniformBuffer ||
         binding.kind == Binding::Kind::StorageBuffer;
}

/// What the shader wants instead, or nothing.
std::string mismatch(const Binding& binding, const Buffer& buffer) {
  if (!isBlock(binding)) return "a texture";
  return buffer.size() < binding.bytes ? fmt::format("{} bytes", binding.bytes) : "";
}

std::string mismatch(const Binding& binding, const Texture& texture) {
  const FormatInfo format = infoOf(texture.format());
  if (isBlock(binding)) return "a buffer";
  if (binding.dimensions == 1) return "a texel buffer";
  if (texture.dimensions() != binding.dimensions) {
    return fmt::format("a {}D texture", binding.dimensions);
  }
  if (format.isFloat != binding.isFloat) return binding.isFloat ? "floats" : "integers";
  return binding.format == format.name ? "" : binding.format;
}

std::string mismatch(const Binding& binding, const TexelBuffer&) {
  if (isBlock(binding)) return "a buffer";
  if (binding.dimensions != 1) return fmt::format("a {}D texture", binding.dimensions);
  return binding.isFloat ? "floats" : "";
}

/// Drivers say nothing about these mistakes, and each draws something else.
void checkArgument(const Program& program, const Binding& binding, const Argument& argument) {
  const Object& object =
      std::visit([](const auto* given) -> const Object& { return *given; }, argument.resource);
  const auto refuse = [&](const std::string& reason) {
    failAt({program.label()}, "'{}' cannot be bound to '{}': {}", object.label(), binding.name,
           reason);
  };
  if (object.id() == 0) refuse("it was moved from");
  if (&object.context() != &program.context()) refuse("it belongs to another device");
  const std::string wanted =
      std::visit([&](const auto* given) { return mismatch(binding, *given); }, argument.resource);
  if (!wanted.empty()) refuse("the shader wants " + wanted);
}

}  // namespace

void startLinking(const Object& program, std::initializer_list<Stage> stages) {
  program.context().call(program.label(), [&] {
    for (const Stage& stage : stages) {
      const GLuint shader = glCreateShader(stage.kind);
      glShaderSource(shader, 1, &stage.glsl, nullptr);
      glCompileShader(shader);
      glAttachShader(program.id(), shader);
      glDeleteShader(shader);
    }
    glLinkProgram(program.id());
  });
}

void finishLinking(const Object& program) {
  GLint linked = GL_FALSE;
  program.context().fetch(program.label(),
                          [&] { glGetProgramiv(program.id(), GL_LINK_STATUS, &linked); });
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

Program::Program(Device& device, CompiledShader shader)
    : Object(device.context(), Kind::Program, shader.name), shader_(std::move(shader)) {
  startLinking(*this, {{GL_COMPUTE_SHADER, shader_.glsl.c_str()}});
  ++context().counters.compiles;
}

const Binding* Program::find(std::string_view name) const {
  const auto binding = std::ranges::find(shader_.bindings, name, &Binding::name);
  return binding == shader_.bindings.end() ? nullptr : &*binding;
}

void Program::bind(std::span<const Argument> arguments) const {
  if (!pieceLocation_) finishLinking(*this);
  context().call(label(), [&] {
    if (!pieceLocation_) pieceLocation_ = glGetUniformLocation(id(), kPieceUniform);
    glUseProgram(id());
    for (const Binding& binding : shader_.bindings) {
      const auto count = std::ranges::count(arguments, binding.name, &Argument::name);
      if (count != 1) {
        failAt({label()}, "{} bound to '{}'", count == 0 ? "nothing is" : "several things are",
               binding.name);
      }
      const Argument& argument = *std::ranges::find(arguments, binding.name, &Argument::name);
      checkArgument(*this, binding, argument);
      std::visit([&](const auto* given) { bindTo(binding, *given); }, argument.resource);
    }
  });
}

/// llvmpipe gives each thread one stretch of the groups, and so one all the sky and another all the
/// ground. Rows are dealt to them in turn instead, by making each thread's rows a layer.
void Program::launchPiece(glm::uvec3 first, glm::uvec3 count, const glm::uvec3& all) const {
  const auto dispatch = [&](const glm::uvec3& size, const glm::uvec3& step, unsigned rowsPerLayer) {
    const std::array place{first, all, step, glm::uvec3(0, rowsPerLayer, 0)};
    glUniform3uiv(pieceLocation_.value_or(-1), place.size(), &place[0].x);
    glDispatchCompute(size.x, size.y, size.z);
  };
  const unsigned threads = context().driver.isSoftware() ? threadCount() : 1;
  if (threads > 1 && count.z == 1 && count.y > threads) {
    dispatch({count.x, count.y / threads, threads}, {1, threads, 0}, 1);
    first.y += count.y - count.y % threads;
    count.y %= threads;
  }
  if (count.y > 0) dispatch(count, glm::uvec3(1), 0);
}

void Program::launch(Invocations invocations, int pieceSize,
                     const std::function<void()>& checkpoint) const {
  constexpr int kMaxGroupsOnAxis = 65535;
  const glm::ivec3 group(shader_.groupSize[0], shader_.groupSize[1], shader_.groupSize[2]);
  const glm::ivec3 groups = (invocations.count + group - 1) / group;
  glm::ivec3 piece(1);
  for (int axis = 0, room = pieceSize / (group.x * group.y * group.z); axis < 3; ++axis) {
    piece[axis] = std::clamp(std::min(room, groups[axis]), 1, kMaxGroupsOnAxis);
    room /= piece[axis];
  }

  const glm::ivec3 pieces = (groups + piece - 1) / piece;
  context().call(label(), [&] {
    for (int i = 0; i < pieces.x * pieces.y * pieces.z; ++i) {
      const glm::ivec3 first =
          piece * glm::ivec3(i % pieces.x, i / pieces.x % pieces.y, i / pieces.x / pieces.y);
      // The watchdog times each submission.
      if (i > 0) glFlush();
      if (checkpoint) checkpoint();
      launchPiece(first, glm::min(piece, groups - first), groups);
    }
  });
  ++context().counters.dispatches;
}

}  // namespace farfield::gl
