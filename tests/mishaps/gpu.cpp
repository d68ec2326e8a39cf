// Preloaded, this stands between a program and its driver, and fails as a GPU does.
//   GPU_FULL_AT=N    the Nth buffer or 2D texture, and all later ones, get no memory
//   GPU_LOST_AT=N    the GPU is reset at the Nth dispatch, and does no more work
//   GPU_LOST_IF=FILE the same, once the file exists
// A reset is told as quietly as OpenGL allows: once, when asked, to a context that wanted to know.
#include <dlfcn.h>
#include <glad/gl.h>
#include <unistd.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <string_view>
#include <utility>

#include "setting.hpp"

namespace {

GLADloadfunc loadReal = nullptr;
int allocations = 0;
int dispatches = 0;
bool isLost = false;
bool hasToldOfLoss = false;
/// Not every GLX driver takes the hint, as a GPU's does.
bool windowAskedToKnow = false;
GLenum pendingError = GL_NO_ERROR;

#define REAL(name) reinterpret_cast<decltype(glad_##name)>(loadReal(#name))

bool findsMemory() {
  if (!hasReached("GPU_FULL_AT", ++allocations)) return true;
  pendingError = GL_OUT_OF_MEMORY;
  REAL(glDebugMessageInsert)
  (GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_ERROR, 1, GL_DEBUG_SEVERITY_HIGH, -1, "error 0x505");
  return false;
}

void bufferStorage(GLuint buffer, GLsizeiptr size, const void* data, GLbitfield flags) {
  if (findsMemory()) REAL(glNamedBufferStorage)(buffer, size, data, flags);
}

void textureStorage(GLuint texture, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
  if (findsMemory()) REAL(glTextureStorage2D)(texture, levels, format, width, height);
}

GLenum takeError() {
  return pendingError ? std::exchange(pendingError, GL_NO_ERROR) : REAL(glGetError)();
}

void dispatch(GLuint x, GLuint y, GLuint z) {
  const char* trigger = std::getenv("GPU_LOST_IF");
  isLost |= hasReached("GPU_LOST_AT", ++dispatches) || (trigger && access(trigger, F_OK) == 0);
  if (!isLost) REAL(glDispatchCompute)(x, y, z);
}

GLenum resetStatus() {
  GLint strategy = 0;
  REAL(glGetIntegerv)(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
  const bool asked = windowAskedToKnow || strategy == GL_LOSE_CONTEXT_ON_RESET;
  const bool tells = isLost && asked && !std::exchange(hasToldOfLoss, true);
  return tells ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

GLADapiproc load(const char* loader, std::string_view name) {
  loadReal = reinterpret_cast<GLADloadfunc>(dlsym(RTLD_NEXT, loader));
  if (name == "glNamedBufferStorage") return reinterpret_cast<GLADapiproc>(bufferStorage);
  if (name == "glTextureStorage2D") return reinterpret_cast<GLADapiproc>(textureStorage);
  if (name == "glGetError") return reinterpret_cast<GLADapiproc>(takeError);
  if (name == "glDispatchCompute") return reinterpret_cast<GLADapiproc>(dispatch);
  if (name == "glGetGraphicsResetStatus") return reinterpret_cast<GLADapiproc>(resetStatus);
  return loadReal(name.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

}  // namespace

extern "C" void glfwWindowHint(int hint, int value) {
  if (hint == GLFW_CONTEXT_ROBUSTNESS) windowAskedToKnow = value == GLFW_LOSE_CONTEXT_ON_RESET;
  reinterpret_cast<decltype(&glfwWindowHint)>(dlsym(RTLD_NEXT, __func__))(hint, value);
}

extern "C" GLADapiproc eglGetProcAddress(const char* name) { return load(__func__, name); }
extern "C" GLADapiproc glfwGetProcAddress(const char* name) { return load(__func__, name); }
