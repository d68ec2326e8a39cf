#include "viewer/gui.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"

namespace farfield::viewer {
namespace {

Gui& guiOf(GLFWwindow* window) { return *static_cast<Gui*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Gui::Gui(gl::Window& window) : window_(window) {
  GLFWwindow* handle = window.handle();
  glfwSetWindowUserPointer(handle, this);
  // ImGui's own callbacks pass events on to these.
  glfwSetKeyCallback(handle, [](GLFWwindow* from, int key, int, int action, int modifiers) {
    Gui& gui = guiOf(from);
    gui.isDisturbed_ = true;
    if (action != GLFW_PRESS) return;
    gui.hasOrders_ = true;
    gui.waiting_.push_back({key, (modifiers & GLFW_MOD_CONTROL) != 0});
  });
  const auto order = [](GLFWwindow* from, auto...) { guiOf(from).hasOrders_ = true; };
  const auto disturb = [](GLFWwindow* from, auto...) { guiOf(from).isDisturbed_ = true; };
  glfwSetMouseButtonCallback(handle, order);
  glfwSetScrollCallback(handle, order);
  glfwSetFramebufferSizeCallback(handle, order);
  glfwSetWindowCloseCallback(handle, order);
  glfwSetCharCallback(handle, disturb);
  glfwSetCursorPosCallback(handle, disturb);
  glfwSetWindowRefreshCallback(handle, disturb);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(handle, true);
  if (!ImGui_ImplOpenGL3_Init()) fail("cannot draw the panels: libGL.so.1 did not load");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::rescale() {
  const float scale = std::max(1.0F, window_.contentScale());
  const float before = std::exchange(scale_, scale);
  if (before == scale) return;
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowRounding = 4;
  style.FrameRounding = 2;
  style.Colors[ImGuiCol_WindowBg].w = 0.86F;
  style.ScaleAllSizes(scale);
  ImFontConfig font;
  font.SizePixels = std::round(13 * scale);
  ImGui::GetIO().Fonts->Clear();
  ImGui::GetIO().Fonts->AddFontDefault(&font);
  // The next frame makes them again.
  if (before != 0) ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void Gui::beginFrame() {
  rescale();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  presses_ = std::exchange(waiting_, {});
  // Letters belong to a field that is being typed in, but it has no use for Ctrl+S or Ctrl+Q.
  if (ImGui::GetIO().WantTextInput) {
    std::erase_if(presses_, [](const Press& each) { return !each.control; });
  }
  hasOrders_ = isDisturbed_ = false;
}

void Gui::endFrame() { ImGui::Render(); }

void Gui::draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

bool Gui::isHeld(int key) const {
  return !ImGui::GetIO().WantTextInput && glfwGetKey(window_.handle(), key) == GLFW_PRESS;
}

bool Gui::isPressed(int key) const {
  return std::ranges::any_of(presses_,
                             [&](const Press& each) { return each.key == key && !each.control; });
}

bool Gui::hasButtonDown() const { return ImGui::IsAnyMouseDown(); }

void Gui::pump(double seconds) { seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents(); }

bool Gui::hasWaiting(int key) const { return std::ranges::count(waiting_, key, &Press::key) > 0; }

}  // namespace farfield::viewer
