#include "viewer/panels.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "viewer/inspector.hpp"
#include "viewer/widgets.hpp"

namespace farfield::viewer {
namespace {

constexpr ImGuiWindowFlags kOverlay = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                      ImGuiWindowFlags_AlwaysAutoResize |
                                      ImGuiWindowFlags_NoFocusOnAppearing;

float ems(float count) { return count * ImGui::GetFontSize(); }

/// Pins the next window to a corner, an edge or the middle of what lies above the time bar.
void pin(float across, float down) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float margin = ems(0.5F);
  const ImVec2 room(size.x - 2 * margin, size.y - 2 * margin - ems(2.7F));
  ImGui::SetNextWindowPos({margin + across * room.x, margin + down * room.y}, ImGuiCond_Always,
                          {across, down});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {std::max(room.x, 1.0F), std::max(room.y, 1.0F)});
}

void showWarning(const std::string& text) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImVec4(1, 0.55F, 0.45F, 1));
  showWrapped(text);
  ImGui::PopStyleColor();
}

void showHelp(bool& isOpen) {
  pin(0.5F, 0.5F);
  if (ImGui::Begin("Keys", &isOpen, ImGuiWindowFlags_AlwaysAutoResize)) {
    showText(R"(W A S D, E Q    Fly; up and down. Shift is faster
- =             Slower, faster
Right drag      Look
Left drag       Orbit
Middle drag     Pan
Wheel           Closer, further
Click           Select
R               Back to the scene's camera
Space           Play or pause
, . Home        A frame back, a frame on, time 0
1 2 3 4         Colour, depth, normals, steps
I O T           Inspector, large world, timing
P               Screenshot and its scene file
Ctrl+S, Ctrl+Q  Save, quit
H or F1, Tab    These keys, hide the panels)");
  }
  ImGui::End();
}

void showTimeBar(Session& session, OpenPanels& open) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, size.y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({size.x, 0});
  if (ImGui::Begin("time", nullptr, kOverlay)) {
    if (ImGui::Button(session.isPlaying ? "Pause###play" : "Play###play", {ems(4), 0})) {
      session.isPlaying = !session.isPlaying;
    }
    ImGui::SameLine();
    // The slider's end moves on as time nears it, but not while it is held.
    float& end = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("end"), 10);
    if (!ImGui::IsAnyItemActive()) {
      end = std::max(10.0F, std::exp2(std::ceil(std::log2(static_cast<float>(session.time) + 1))));
    }
    const double range[]{0, end};
    ImGui::SetNextItemWidth(-ems(19));
    double time = session.time;
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, range, range + 1, "%.2f s") &&
        std::isfinite(time)) {
      session.time = time;
      session.isPlaying = false;
    }
    for (const auto& [name, isOpen] : {std::pair{"Inspect", &open.inspector},
                                       {"World", &open.world},
                                       {"Timing", &open.timing},
                                       {"Keys", &open.help}}) {
      ImGui::SameLine();
      if (ImGui::Button(name)) *isOpen = !*isOpen;
    }
  }
  ImGui::End();
}

void showInspector(Session& session, const Readings& readings, bool& isOpen, Requests& requests) {
  pin(1, 0);
  ImGui::SetNextWindowSize({ems(27), ImGui::GetIO().DisplaySize.y}, ImGuiCond_Always);
  const ImGuiWindowFlags edited =
      session.document.isEdited() ? ImGuiWindowFlags_UnsavedDocument : 0;
  if (ImGui::Begin("Inspector", &isOpen, ImGuiWindowFlags_NoResize | edited)) {
    requests.save |= ImGui::Button("Save");
    ImGui::SameLine();
    requests.screenshot |= ImGui::Button("Screenshot");
    inspect(session, readings.hasNewSelection);
  }
  ImGui::End();
}

void showWorld(const Session& session, bool avoidsTiming) {
  const Whereabouts now = session.whereabouts();
  const auto text = [](const glm::dvec3& v) { return fmt::format("{}, {}, {}", v.x, v.y, v.z); };
  pin(avoidsTiming ? 0.5F : 0, 1);
  if (ImGui::Begin("world", nullptr, kOverlay)) {
    showText(fmt::format("frame        {} (depth {})", now.frame, now.depth));
    showText("camera       " + text(now.position));
    showText(fmt::format("origin       {} in {}", text(now.origin), now.originFrame));
    showText("next rebase  " +
             (now.toNextRebase ? fmt::format("{:.1f} away", *now.toNextRebase) : "never"));
    showText("last rebase  " +
             (now.secondsSinceRebase
                  ? fmt::format("{:.0f} s ago, {} in all", *now.secondsSinceRebase, now.rebases)
                  : "none yet"));
  }
  ImGui::End();
}

void showPasses(const Profile& profile, Requests& requests) {
  const std::vector<gl::PassTime> passes = profile.averages();
  double total = 0;
  for (const gl::PassTime& pass : passes) total += pass.milliseconds;
  ImGui::Text("GPU: %.2f ms at %dx%d", total, profile.size().width, profile.size().height);
  ImGui::SameLine();
  requests.trace |= ImGui::SmallButton("Export trace");
  // Close rows let a whole frame's passes fit the window.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
  for (const auto& [pass, milliseconds] : passes) {
    ImGui::ProgressBar(total > 0 ? static_cast<float>(milliseconds / total) : 0,
                       {ems(6), ImGui::GetTextLineHeight()}, "");
    ImGui::SameLine();
    showText(fmt::format("{:8.2f} {}", milliseconds, pass));
  }
  ImGui::PopStyleVar();
}

void showTiming(const Readings& readings, bool& isOpen, Requests& requests) {
  pin(0, 0);
  ImGui::SetNextWindowSize({ems(25), 0});
  if (ImGui::Begin("Timing", &isOpen, ImGuiWindowFlags_AlwaysAutoResize)) {
    if (const std::optional<Pace> pace = readings.pace) {
      showText(fmt::format("{}, {:.1f} ms wait", describeRate(*pace), pace->wait));
      const std::string diagnosis = diagnosePacing(*pace, readings.monitor.hertz);
      if (!diagnosis.empty()) showWarning(diagnosis);
    }
    showWrapped(readings.vsync);
    for (int mode = 0; const std::string& name : schema::namesOf(Vsync())) {
      if (mode > 0) ImGui::SameLine();
      if (ImGui::SmallButton(name.c_str())) requests.vsync = static_cast<Vsync>(mode);
      ++mode;
    }
    ImGui::Separator();
    if (!readings.hasClock) showText("GPU: no timer");
    if (!readings.profile.isEmpty()) showPasses(readings.profile, requests);
  }
  ImGui::End();
}

void showMessages(const std::string& error, const std::string& notice) {
  pin(0.5F, 0);
  ImGui::SetNextWindowSize({ems(40), 0});
  if (ImGui::Begin("messages", nullptr,
                   kOverlay | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip)) {
    if (!error.empty()) showWarning(error);
    if (!notice.empty()) showWrapped(notice);
  }
  ImGui::End();
}

}  // namespace

void showPanels(Session& session, const Readings& readings, OpenPanels& open, Requests& requests) {
  const std::string notice = open.any ? readings.notice : "";
  if (!session.error().empty() || !notice.empty()) showMessages(session.error(), notice);
  if (!open.any) return;
  showTimeBar(session, open);
  if (open.inspector) showInspector(session, readings, open.inspector, requests);
  if (open.world) showWorld(session, open.timing);
  if (open.timing) showTiming(readings, open.timing, requests);
  if (open.help) showHelp(open.help);
}

}  // namespace farfield::viewer
