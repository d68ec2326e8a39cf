#include "gl/context.hpp"

#include <utility>

#include "core/error.hpp"

namespace farfield::gl {
namespace {

thread_local Context* current = nullptr;

/// Only remembers, since an exception cannot pass through the driver.
void GLAD_API_PTR onDebugMessage(GLenum source, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                                 GLsizei /*length*/, const GLchar* message,
                                 const void* firstError) {
  // The compiler's complaints come with the program's log.
  if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
  auto& error = *static_cast<std::string*>(const_cast<void*>(firstError));
  if (error.empty()) error = message;
}

std::string stringOf(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

template <class Integer>
Integer integerOf(GLenum name) {
  GLint64 value = 0;
  glGetInteger64v(name, &value);
  return static_cast<Integer>(value);
}

}  // namespace

bool Context::makeCurrent() noexcept {
  if (current == this) return true;
  // EGL refuses a thread that has a GLX context, and the other way round.
  detachCurrent();
  if (attach(true)) current = this;
  return current == this;
}

void Context::start(GLADloadfunc load) {
  if (!makeCurrent()) failToMakeCurrent();
  if (gladLoadGL(load) < GLAD_MAKE_VERSION(4, 5)) fail("the driver does not offer OpenGL 4.5");
  call("starting OpenGL", [&] {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    for (const GLenum type : {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR}) {
      glDebugMessageControl(GL_DONT_CARE, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    }
    glDebugMessageCallback(onDebugMessage, &reportedError_);
    glDisable(GL_DITHER);
    if (GLAD_GL_KHR_parallel_shader_compile) glMaxShaderCompilerThreadsKHR(~0U);
    driver = {stringOf(GL_VENDOR), stringOf(GL_RENDERER), stringOf(GL_VERSION)};
    limits = {.textureSide = integerOf<int>(GL_MAX_TEXTURE_SIZE),
              .texture3DSide = integerOf<int>(GL_MAX_3D_TEXTURE_SIZE),
              .bufferTexels = integerOf<std::size_t>(GL_MAX_TEXTURE_BUFFER_SIZE),
              .storageBlockBytes = integerOf<std::size_t>(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)};
    glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &limits.timerBits);
  });
}

std::vector<Context*> Context::withShared(std::size_t count) {
  std::vector<Context*> contexts{this};
  for (std::size_t i = 0; contexts.size() < count; ++i) {
    if (i == shared_.size()) {
      std::unique_ptr<Context> opened = openShared();
      if (!opened) break;
      shared_.push_back(std::move(opened));
    }
    contexts.push_back(shared_[i].get());
  }
  return contexts;
}

void Context::stop() noexcept {
  shared_.clear();
  if (current == this) detachCurrent();
}

void Context::detachCurrent() noexcept {
  if (current) current->attach(false);
  current = nullptr;
}

void Context::failToMakeCurrent() {
  fail("cannot use the OpenGL context; a device must stay on the thread that opened it");
}

void Context::throwReportedError(std::string_view subject) {
  if (reportedError_.empty()) return;
  const std::string report = std::exchange(reportedError_, {});
  // A driver may hold a flag for each kind of error.
  bool isFull = false;
  for (GLenum error = glGetError(); error != GL_NO_ERROR && !isLost_; error = glGetError()) {
    isFull |= error == GL_OUT_OF_MEMORY;
    isLost_ = error == GL_CONTEXT_LOST;
  }
  throwIfLost();
  if (!isFull) fail("{}: OpenGL reports: {}", subject, report);
  fail("{} has no memory left for '{}'; try a smaller picture or scene, or close other programs",
       driver.renderer, subject);
}

void Context::throwIfLost() {
  // The driver says so only until it has recovered, but the context stays lost.
  isLost_ = isLost_ || glGetGraphicsResetStatus() != GL_NO_ERROR;
  if (!isLost_) return;
  fail(
      "the OpenGL context was lost: the GPU was reset. If a heavy scene tripped its watchdog, try "
      "a smaller picture, or `farfield render` with a smaller --piece");
}

}  // namespace farfield::gl
