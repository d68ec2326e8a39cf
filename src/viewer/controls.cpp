#include "viewer/controls.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace farfield::viewer {
namespace {

/// For a drag as long as the window is high.
constexpr double kDegreesPerDrag = 180;
constexpr double kHaste = 4;
constexpr double kSharePerNotch = 0.2;

bool isClick(const ImGuiIO& io) {
  return io.MouseDragMaxDistanceSqr[0] < io.MouseDragThreshold * io.MouseDragThreshold;
}

bool steerWithMouse(Session& session) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) return false;
  const glm::dvec2 window(io.DisplaySize.x, io.DisplaySize.y);
  const glm::dvec2 drag = glm::dvec2(io.MouseDelta.x, -io.MouseDelta.y) / window.y;
  const bool startsAnew = ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(2);
  if (startsAnew || io.MouseWheel != 0) session.focusAhead();

  // The pointer may have come a long way before the button went down.
  const auto drags = [&](int button) {
    return ImGui::IsMouseDragging(button) && !ImGui::IsMouseClicked(button) &&
           drag != glm::dvec2(0);
  };
  if (drags(ImGuiMouseButton_Left)) session.steer().orbit(drag * kDegreesPerDrag);
  if (drags(ImGuiMouseButton_Right)) session.steer().turn(drag * kDegreesPerDrag / 2.0);
  if (drags(ImGuiMouseButton_Middle)) session.steer().move({-drag * session.steer().focus(), 0});
  if (io.MouseWheel != 0) session.steer().approach(std::pow(1 - kSharePerNotch, io.MouseWheel));

  if (!ImGui::IsMouseReleased(0) || io.MouseDownOwned[0] || !isClick(io)) return false;
  session.select(glm::dvec2(io.MouseClickedPos[0].x, io.MouseClickedPos[0].y) / window);
  return session.selected.has_value();
}

}  // namespace

void obeyKeys(const Gui& gui, Session& session, OpenPanels& open, Requests& requests) {
  const auto stepBy = [&](double frames) {
    const double fps = session.document.scene().render.fps;
    session.time = (std::round(session.time * fps) + frames) / fps;
    session.isPlaying = false;
  };
  const std::pair<int, bool*> switches[]{
      {GLFW_KEY_H, &open.help},   {GLFW_KEY_F1, &open.help},
      {GLFW_KEY_TAB, &open.any},  {GLFW_KEY_I, &open.inspector},
      {GLFW_KEY_O, &open.world},  {GLFW_KEY_SPACE, &session.isPlaying},
      {GLFW_KEY_T, &open.timing}, {GLFW_KEY_P, &requests.screenshot}};
  for (const auto [key, control] : gui.presses()) {
    if (control) {
      requests.save |= key == GLFW_KEY_S;
      requests.quit |= key == GLFW_KEY_Q;
      continue;
    }
    for (const auto& [switchKey, isOn] : switches) *isOn ^= key == switchKey;
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_4) session.view = static_cast<View>(key - GLFW_KEY_1);
    if (key == GLFW_KEY_R) session.pilot.reset();
    if (key == GLFW_KEY_HOME) session.time = 0;
    if (key == GLFW_KEY_COMMA) stepBy(-1);
    if (key == GLFW_KEY_PERIOD) stepBy(1);
    if (key == GLFW_KEY_MINUS) session.pace = std::max(session.pace / 2, 0.01);
    if (key == GLFW_KEY_EQUAL) session.pace = std::min(session.pace * 2, 50.0);
    if (key == GLFW_KEY_ESCAPE) open.help = false;
  }
}

bool steerCamera(const Gui& gui, Session& session, double seconds) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto push = [&](int key) { return gui.isPressed(key) || (gui.isHeld(key) && !io.KeyCtrl); };
  session.fly({push(GLFW_KEY_D) - push(GLFW_KEY_A), push(GLFW_KEY_E) - push(GLFW_KEY_Q),
               push(GLFW_KEY_W) - push(GLFW_KEY_S)},
              io.KeyShift ? kHaste * seconds : seconds);
  return steerWithMouse(session);
}

}  // namespace farfield::viewer
