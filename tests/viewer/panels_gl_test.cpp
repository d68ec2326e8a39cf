#include "viewer/panels.hpp"

#include <gmock/gmock.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <glm/geometric.hpp>

#include <variant>

#include "scene/scene_file.hpp"
#include "support/paths.hpp"
#include "viewer/controls.hpp"

namespace farfield::viewer {
namespace {

/// A window's name, then the labels and list indices that lead to a control.
using Control = std::vector<std::variant<const char*, int>>;

ImGuiID idOf(const Control& control) {
  ImGuiID id = 0;
  for (const auto& step : control) {
    const int* index = std::get_if<int>(&step);
    id = index ? ImHashData(index, sizeof *index, id)
               : ImHashStr(std::get<const char*>(step), 0, id);
  }
  return id;
}

/// Works the panels and the camera with a pointer and keys of its own, a frame at a time.
class Panels : public testing::Test {
 protected:
  static constexpr int kEnter = 1;
  static constexpr glm::vec2 kScreen{2400, 1200};

  Panels() {
    gui.beginFrame();
    gui.endFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {kScreen.x, kScreen.y};
    io.DeltaTime = 1;
    io.KeyMap[ImGuiKey_Enter] = kEnter;
    session.draw({.size = {32, 16}}, 0);
    frames();
  }

  void frames(int count = 2) {
    while (count-- > 0) {
      ImGui::NewFrame();
      readings.hasNewSelection = steerCamera(gui, session, 0);
      showPanels(session, readings, open, requests);
      ImGui::Render();
    }
  }

  void pointAt(const Control& control) {
    const ImGuiWindow* panel = ImGui::FindWindowByID(idOf({control.front()}));
    ASSERT_NE(panel, nullptr);
    for (int x = 14; x < static_cast<int>(panel->Size.x); x += 15) {
      for (int y = 10; y < static_cast<int>(panel->DC.CursorMaxPos.y - panel->Pos.y); y += 12) {
        ImGui::GetIO().MousePos = {panel->Pos.x + static_cast<float>(x),
                                   panel->Pos.y + static_cast<float>(y)};
        frames(1);
        if (ImGui::GetHoveredID() == idOf(control)) return;
      }
    }
    FAIL() << "there is no control " << testing::PrintToString(control);
  }

  void hold(bool& button) {
    for (const bool isDown : {true, false}) {
      button = isDown;
      frames();
    }
  }

  void click(const Control& control) {
    pointAt(control);
    hold(ImGui::GetIO().MouseDown[0]);
  }

  /// Ctrl and a click turns a number into text, all of it selected.
  void type(const Control& control, const char* text) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = true;
    click(control);
    io.KeyCtrl = false;
    io.AddInputCharactersUTF8(text);
    frames();
    hold(io.KeysDown[kEnter]);
  }

  void drag(int button, ImVec2 by) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {kScreen.x / 2, kScreen.y / 2};
    frames();
    io.MouseDown[button] = true;
    frames();
    io.MousePos = {io.MousePos.x + by.x, io.MousePos.y + by.y};
    hold(io.MouseDown[button]);
  }

  Scene& scene() { return session.document.scene(); }
  glm::dvec3 eye() const { return session.shownScene().camera.position.at(0); }

  test::ScratchFolder folder;
  gl::Window window{{.size = {16, 16}}};
  Gui gui{window};
  Session session{window.device(), Document(folder.write("a.toml", R"(
    camera.position = [0, 0, 4]
    node = [{ name = "ball", field = "sphere" }, { field = "torus", position = [2, 0, 0] }]
    post = [{ effect = "vignette" }, { effect = "chroma" }])"))};
  Readings readings;
  OpenPanels open{.inspector = true};
  Requests requests;
};

TEST_F(Panels, LookingAtEveryKeyChangesNone) {
  scene() = loadScene(test::sourceDirectory() / "tests/scene/format1/every_key.toml");
  const Scene before = scene();
  for (const char* table :
       {"frame", "camera", "sun", "sky", "fog", "light", "simulation", "render", "post", "node"}) {
    click({"Inspector", table});
    if (std::string_view(table) == "light") click({"Inspector", table, 0, "item"});
    if (std::string_view(table) != "node") click({"Inspector", table});
  }
  for (int node = 0; node < std::ssize(before.nodes); ++node) {
    session.selected = node;
    frames();
  }
  click({"Inspector", "node", 4, "mesh"});
  session.selected = 3;
  click({"Inspector", "node", 3, "terrain"});
  click({"Inspector", "node", 3, "terrain", "strokes"});
  click({"Inspector", "node", 3, "terrain", "strokes", 0, "item"});
  EXPECT_TRUE(scene() == before);
}

TEST_F(Panels, TypedValuesReachTheSceneWithinTheirLimits) {
  click({"Inspector", "render"});
  type({"Inspector", "render", "exposure", 0, ""}, "0.123456789012");
  type({"Inspector", "render", "supersample", 0, ""}, "99");
  click({"Inspector", "render", "has size"});
  type({"Inspector", "render", "size", 1, ""}, "77");
  click({"Inspector", "Save"});
  EXPECT_EQ(scene().render.exposure.at(0), 0.123456789012);
  EXPECT_EQ(scene().render.supersample, 8);
  EXPECT_EQ(scene().render.size.value().height, 77);
  EXPECT_TRUE(requests.save && session.document.isEdited());
}

TEST_F(Panels, AClickInThePictureOpensItsNodeAndItsShadersParameters) {
  drag(ImGuiMouseButton_Left, {0, 0});
  ASSERT_EQ(session.selected, 0);
  type({"Inspector", "node", 0, "field", "field"}, "torus");
  EXPECT_EQ(scene().nodes[0].field.name, "torus");
  EXPECT_THAT(scene().nodes[0].field.params, testing::IsEmpty());
  type({"Inspector", "node", 0, "field", "tube", 0, ""}, "0.25");
  EXPECT_EQ(scene().nodes[0].field.params.at("tube").components.at(0).at(0), 0.25);
  type({"Inspector", "node", 0, "field", "field"}, "no such field");
  EXPECT_THAT(scene().nodes[0].field.params, testing::IsEmpty());
}

TEST_F(Panels, EffectsAreSwitchedReorderedAndAdded) {
  click({"Inspector", "post"});
  click({"Inspector", "post", 0, "##enabled"});
  click({"Inspector", "post", 0, "down"});
  click({"Inspector", "post", "add an effect"});
  click({"##Combo_00", "bloom"});
  std::vector<std::string> chain;
  for (const PostEffect& each : scene().post) {
    chain.push_back(each.effect.name + (each.enabled ? "" : " off"));
  }
  EXPECT_THAT(chain, testing::ElementsAre("chroma", "vignette off", "bloom"));
}

TEST_F(Panels, TheTimeBarAndTheTimingPanelMakeRequests) {
  readings.pace = Pace{1, 49};
  readings.monitor.hertz = 60;
  readings.profile.add({0, {{"march", 2}}}, {4, 4});
  click({"time", "###play"});
  EXPECT_TRUE(session.isPlaying);
  type({"time", "##time"}, "2.5");
  EXPECT_TRUE(session.time == 2.5 && !session.isPlaying);
  click({"time", "Timing"});
  click({"Timing", "off"});
  click({"Timing", "Export trace"});
  EXPECT_TRUE(requests.vsync == Vsync::Off && requests.trace);
}

TEST_F(Panels, ThePointerOrbitsPansAndApproaches) {
  const auto expectEyeAt = [&](const glm::dvec3& place) {
    EXPECT_LT(glm::distance(eye(), place), 1e-6) << eye().x << ' ' << eye().y << ' ' << eye().z;
    session.pilot.reset();
  };
  // Half the window's height is a quarter turn, or half the distance to the focus.
  drag(ImGuiMouseButton_Left, {kScreen.y / 2, 0});
  expectEyeAt({-4, 0, 0});
  drag(ImGuiMouseButton_Middle, {0, -kScreen.y / 4});
  expectEyeAt({0, -1, 4});
  drag(ImGuiMouseButton_Right, {100, 0});
  EXPECT_GT(session.shownScene().camera.lookAt.at(0).x, 0);
  expectEyeAt({0, 0, 4});
  ImGui::GetIO().MouseWheel = 1;
  frames();
  EXPECT_FALSE(session.document.isEdited());
  click({"Inspector", "camera"});
  click({"Inspector", "camera", "Keep this view"});
  EXPECT_FALSE(session.pilot);
  expectEyeAt({0, 0, 3.2});
}

}  // namespace
}  // namespace farfield::viewer
