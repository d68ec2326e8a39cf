#include "gl/binding.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gl/context.hpp"

namespace farfield::gl {
namespace {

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

void bindArgument(const Program& program, const Binding& binding, const Argument& argument) {
  checkArgument(program, binding, argument);
  std::visit([&](const auto* given) { bindTo(binding, *given); }, argument.resource);
}

}  // namespace farfield::gl
