#include "gl/object.hpp"

#include <utility>

#include "gl/context.hpp"

namespace farfield::gl {

Object::Object(std::shared_ptr<Context> context, Kind kind, std::string label)
    : context_(std::move(context)), kind_(kind), label_(std::move(label)) {
  context_->call(label_, [&] {
    GLenum space = GL_TEXTURE;
    switch (kind_) {
      case Kind::Buffer:
        glCreateBuffers(1, &id_);
        space = GL_BUFFER;
        break;
      case Kind::BufferTexture:
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &id_);
        break;
      case Kind::Texture2D:
      case Kind::Texture3D:
        glCreateTextures(kind_ == Kind::Texture2D ? GL_TEXTURE_2D : GL_TEXTURE_3D, 1, &id_);
        break;
      case Kind::Program:
        id_ = glCreateProgram();
        space = GL_PROGRAM;
        break;
      case Kind::Timer:
        glCreateQueries(GL_TIMESTAMP, 1, &id_);
        space = GL_QUERY;
        break;
      case Kind::VertexArray:
        glCreateVertexArrays(1, &id_);
        space = GL_VERTEX_ARRAY;
        break;
    }
    glObjectLabel(space, id_, debugLength(label_), label_.c_str());
  });
  ++context_->counters.allocations;
}

Object::Object(Object&& other) noexcept
    : context_(std::move(other.context_)),
      kind_(other.kind_),
      id_(std::exchange(other.id_, 0)),
      label_(std::move(other.label_)) {}

Object& Object::operator=(Object&& other) noexcept {
  Object taken(std::move(other));
  std::swap(context_, taken.context_);
  std::swap(kind_, taken.kind_);
  std::swap(id_, taken.id_);
  std::swap(label_, taken.label_);
  return *this;
}

Object::~Object() {
  if (id_ != 0) release(*context_);
}

void Object::release(Context& context) noexcept {
  if (!context.makeCurrent()) return;
  switch (kind_) {
    case Kind::Buffer:
      glDeleteBuffers(1, &id_);
      break;
    case Kind::BufferTexture:
    case Kind::Texture2D:
    case Kind::Texture3D:
      glDeleteTextures(1, &id_);
      break;
    case Kind::Program:
      glDeleteProgram(id_);
      break;
    case Kind::Timer:
      glDeleteQueries(1, &id_);
      break;
    case Kind::VertexArray:
      glDeleteVertexArrays(1, &id_);
      break;
  }
  id_ = 0;
  ++context_->counters.releases;
}

}  // namespace farfield::gl
