#include "gl/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glm/vec2.hpp>

#include <algorithm>
#include <chrono>
#include <optional>
#include <span>

#include "core/error.hpp"
#include "gl/linking.hpp"
#include "gl/x11.hpp"

namespace farfield::gl {
namespace {

// One triangle that covers the window.
constexpr const char* kVertexShader = R"(#version 450
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
)";

// Only the pixel's own integer coordinates are used, so nothing is interpolated or filtered.
constexpr const char* kFragmentShader = R"(#version 450
layout(binding = 0) uniform usampler2D picture;
layout(location = 0) uniform int topRow;
layout(location = 1) uniform ivec2 covered;
layout(location = 0) out vec4 color;
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.x, topRow - int(gl_FragCoord.y));
  bool inside = all(lessThan(pixel, covered));
  pixel = (2 * pixel + 1) * textureSize(picture, 0) / (2 * covered);
  color = vec4(inside ? vec3(texelFetch(picture, pixel, 0).rgb) / 255.0 : vec3(0), 1);
}
)";

[[noreturn]] void failToOpen(const WindowOptions& options) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  fail("cannot open a window: {}; {}", reason ? reason : "GLFW gives no reason", options.advice);
}

class WindowContext final : public Context {
 public:
  ~WindowContext() override {
    stop();
    if (window_) glfwDestroyWindow(window_);
  }

  void open(const WindowOptions& options) {
    const FlushDenormals flush;
    if (!glfwInit()) failToOpen(options);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_RESIZABLE, options.resizable);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.scaleToMonitor);
    for (const auto& [minor, reportsResets] : kContextRequests) {
      glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
      glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                     reportsResets ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
      // GLFW makes the new context current for a moment.
      detachCurrent();
      window_ = glfwCreateWindow(options.size.width, options.size.height, options.title.c_str(),
                                 nullptr, nullptr);
      if (!window_) continue;
      keepCoveredPixels(window_);
      start(glfwGetProcAddress);
      return;
    }
    failToOpen(options);
  }

  GLFWwindow* window() const { return window_; }

 private:
  bool attach(bool attached) noexcept override {
    glfwMakeContextCurrent(attached ? window_ : nullptr);
    return glfwGetCurrentContext() == window_;
  }

  GLFWwindow* window_ = nullptr;
};

}  // namespace

struct Window::State {
  explicit State(const std::shared_ptr<WindowContext>& opened)
      : context(*opened),
        device(opened),
        copy(device, PlainObject::Kind::Program, "copy to the window"),
        noVertices(device, PlainObject::Kind::VertexArray, "no vertices") {
    startLinking(context, copy,
                 {{GL_VERTEX_SHADER, kVertexShader}, {GL_FRAGMENT_SHADER, kFragmentShader}});
    finishLinking(context, copy);
  }

  WindowContext& context;
  Device device;
  PlainObject copy;
  PlainObject noVertices;
  std::optional<Texture2D> staging;
};

Window::Window(const WindowOptions& options) {
  const auto context = std::make_shared<WindowContext>();
  context->open(options);
  state_ = std::make_unique<State>(context);
  setVsync(options.vsync);
}

Window::~Window() = default;

Device& Window::device() { return state_->device; }

Extent Window::size() const {
  Extent size;
  glfwGetFramebufferSize(state_->context.window(), &size.width, &size.height);
  return size;
}

bool Window::closeRequested() const { return glfwWindowShouldClose(state_->context.window()); }

bool Window::isMinimised() const {
  return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 ||
         glfwGetWindowAttrib(handle(), GLFW_VISIBLE) == 0 || size().area() == 0;
}

float Window::contentScale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

Monitor Window::monitor() const {
  glm::ivec2 middle;
  glfwGetWindowPos(handle(), &middle.x, &middle.y);
  middle += glm::ivec2(size().width, size().height) / 2;
  int count = 0;
  GLFWmonitor** all = glfwGetMonitors(&count);
  Monitor found;
  for (GLFWmonitor* each : std::span(all, count)) {
    const GLFWvidmode* mode = glfwGetVideoMode(each);
    if (!mode) continue;
    glm::ivec2 corner;
    glfwGetMonitorPos(each, &corner.x, &corner.y);
    const glm::ivec2 at = middle - corner;
    const bool holds = at.x >= 0 && at.y >= 0 && at.x < mode->width && at.y < mode->height;
    if (holds || found.name.empty())
      found = {glfwGetMonitorName(each), std::max(mode->refreshRate, 0)};
  }
  return found;
}

GLFWwindow* Window::handle() const { return state_->context.window(); }

void Window::setTitle(const std::string& title) { glfwSetWindowTitle(handle(), title.c_str()); }

Vsync Window::setVsync(Vsync wanted) {
  Vsync applied = Vsync::On;
  state_->context.call("setting vsync", [&] {
    const auto has = [](const char* extension) { return glfwExtensionSupported(extension) != 0; };
    applied = SwapControl{.interval = has("GLX_EXT_swap_control") || has("GLX_MESA_swap_control"),
                          .tear = has("GLX_EXT_swap_control_tear")}
                  .applied(wanted);
    glfwSwapInterval(applied == Vsync::Adaptive ? -1 : applied == Vsync::On);
  });
  return applied;
}

void Window::draw(const Texture2D& picture) { drawOver(picture, picture.size()); }

void Window::stretch(const Texture2D& picture) { drawOver(picture, size()); }

void Window::drawOver(const Texture2D& picture, Extent covered) {
  if (picture.format() != Format::RGBA8UI || &picture.context() != &state_->context) {
    fail("a window shows rgba8ui textures of its own device, and '{}' is not one", picture.label());
  }
  const Extent extent = size();
  state_->context.call("drawing to the window", [&] {
    glViewport(0, 0, extent.width, extent.height);
    glProgramUniform1i(state_->copy.id(), 0, extent.height - 1);
    glProgramUniform2i(state_->copy.id(), 1, covered.width, covered.height);
    glUseProgram(state_->copy.id());
    glBindVertexArray(state_->noVertices.id());
    glBindTextureUnit(0, picture.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  });
}

void Window::draw(const Image& picture) {
  std::optional<Texture2D>& staging = state_->staging;
  if (!staging || staging->size() != picture.size()) {
    staging.emplace(device(), "window picture", Format::RGBA8UI, picture.size());
  }
  staging->upload(bytesOf(picture.pixels()));
  draw(*staging);
}

Presentation Window::present() {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const auto start = std::chrono::steady_clock::now();
  device().finish();
  const auto finished = std::chrono::steady_clock::now();
  state_->context.call("presenting", [&] { glfwSwapBuffers(state_->context.window()); });
  // Most drivers return from the swap at once, and make a later call wait instead.
  device().finish();
  const auto shown = std::chrono::steady_clock::now();
  glfwPollEvents();
  return {Milliseconds(finished - start).count(), Milliseconds(shown - finished).count()};
}

Image Window::read() {
  device().finish();
  return readWindowPixels(state_->context.window(), size());
}

}  // namespace farfield::gl
