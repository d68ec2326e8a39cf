#include "viewer/inspector.hpp"

#include <imgui.h>

#include <algorithm>
#include <functional>

#include "viewer/widgets.hpp"

namespace farfield::viewer {
namespace {

using schema::Rule;

/// Longer lists are for the file.
constexpr int kMostListed = 500;

std::string titleOf(const PostEffect& post) {
  return std::filesystem::path(post.effect.name).filename().string();
}
std::string titleOf(const Node& node) {
  if (!node.name.empty()) return node.name;
  if (node.terrain) return "terrain";
  const std::filesystem::path shape = node.field.name + node.mesh.name;
  return shape.empty() ? "group" : shape.filename().string();
}
template <class T>
std::string titleOf(const T& item) {
  if constexpr (requires { item.name; }) return item.name;
  return {};
}

const Hook& hookOf(std::string_view key) {
  if (key == "field") return kFieldHook;
  if (key == "material") return kMaterialHook;
  if (key == "sky") return kSkyHook;
  return key == "effect" ? kEffectHook : kWarpHook;
}

bool opens(const char* id, const std::string& title) {
  return ImGui::TreeNodeEx(id, ImGuiTreeNodeFlags_None, "%s", title.c_str());
}

/// Walks the schema, so a new key needs nothing here.
class Inspector {
 public:
  explicit Inspector(Session& session) : session_(session) {}

  template <schema::Table T>
  void members(T& table) {
    schema::forEachEntry<T>([&](const auto& entry) {
      edit(std::string(entry.key).c_str(), std::invoke(entry.member, table), entry.rule);
    });
  }

  void nodes(bool revealsSelection) {
    std::vector<Node>& all = session_.document.scene().nodes;
    std::optional<int>& selected = session_.selected;
    const int count = static_cast<int>(all.size());
    if (selected >= count) selected.reset();
    const float rows = static_cast<float>(std::clamp(count, 1, 6)) + 0.3F;
    if (ImGui::BeginListBox("##nodes", {-1, rows * ImGui::GetTextLineHeightWithSpacing()})) {
      if (revealsSelection && selected) {
        ImGui::SetScrollY(static_cast<float>(*selected) * ImGui::GetTextLineHeightWithSpacing());
      }
      ImGuiListClipper clipper;
      for (clipper.Begin(count); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
          const std::string label = fmt::format("{} {}", i + 1, titleOf(all[i]));
          if (ImGui::Selectable(label.c_str(), selected == i)) selected = i;
        }
      }
      ImGui::EndListBox();
    }
    if (!selected) return ImGui::TextDisabled("Click a node, here or in the picture.");
    ImGui::PushID(*selected);
    members(all[*selected]);
    ImGui::PopID();
  }

  template <class T>
  void content(T& table) {
    members(table);
  }

  void content(ShaderUse& use) { edit("sky", use, {}); }

  template <class T>
  void content(std::vector<T>& items) {
    list(items, {});
  }

 private:
  template <class T>
  void edit(const char* label, T& value, const Rule& rule) {
    if constexpr (schema::Enum<T>) {
      int chosen = static_cast<int>(value);
      editChoice(label, chosen, schema::namesOf(value));
      value = static_cast<T>(chosen);
    } else if constexpr (schema::Table<T>) {
      if (!opens(label, label)) return;
      members(value);
      ImGui::TreePop();
    } else {
      editValue(label, value, rule);
    }
  }

  void edit(const char* label, Number& number, const Rule& rule) {
    editAt(label, number, number.at(session_.time), rule);
  }

  void edit(const char* label, Vector& vector, const Rule& rule) {
    editAt(label, vector, vector.at(session_.time), rule);
  }

  /// A curve only shows its value.
  void editAt(const char* label, auto& animated, const auto& now, const Rule& rule) {
    auto value = now;
    ImGui::BeginDisabled(!animated.isConstant());
    editValue(label, value, rule);
    ImGui::EndDisabled();
    if (value != now) animated = value;
  }

  void edit(const char* label, Colors& colors, const Rule& rule) {
    colors.list.empty() ? edit(label, colors.name, rule) : edit(label, colors.list, rule);
  }

  /// They are shown with their shader.
  void edit(const char*, std::map<std::string, Argument>&, const Rule&) {}

  void edit(const char* label, ShaderUse& use, const Rule&) {
    ImGui::PushID(label);
    const std::string before = use.name;
    editValue(label, use.name, {});
    if (use.name != before) use.params.clear();
    ImGui::Indent();
    ImGui::PushItemWidth(ImGui::CalcItemWidth() - ImGui::GetStyle().IndentSpacing);
    for (const Parameter& each : session_.parametersOf(hookOf(label), use)) {
      editParameter(each, use, session_.time);
    }
    ImGui::PopItemWidth();
    ImGui::Unindent();
    ImGui::PopID();
  }

  template <class T>
  void edit(const char* label, std::optional<T>& value, const Rule& rule) {
    bool isSet = value.has_value();
    ImGui::Checkbox(fmt::format("has {}", label).c_str(), &isSet);
    if (isSet != value.has_value()) value = isSet ? std::optional(T{}) : std::nullopt;
    if (value) edit(label, *value, rule);
  }

  template <class T>
  void edit(const char* label, std::vector<T>& items, const Rule& rule) {
    if (items.empty() || !opens(label, label)) return;
    list(items, schema::Table<T> ? Rule{} : rule);
    ImGui::TreePop();
  }

  template <class T>
  void list(std::vector<T>& items, const Rule& rule) {
    for (int i = 0; i < std::min<int>(items.size(), kMostListed); ++i) {
      ImGui::PushID(i);
      if constexpr (std::is_same_v<T, PostEffect>) arrange(items, i);
      if constexpr (!schema::Table<T> || std::is_same_v<T, ShaderUse>) {
        edit(std::to_string(i + 1).c_str(), items[i], rule);
      } else if (opens("item", fmt::format("{} {}", i + 1, titleOf(items[i])))) {
        members(items[i]);
        ImGui::TreePop();
      }
      ImGui::PopID();
    }
    if (items.size() > kMostListed) ImGui::TextDisabled("and %zu more", items.size() - kMostListed);
    if constexpr (std::is_same_v<T, PostEffect>) {
      const std::vector<std::string> names = builtInNames(Role::Effect);
      int chosen = -1;
      editChoice("add an effect", chosen, names);
      if (chosen >= 0) items.push_back({.effect = {names[chosen]}});
    }
  }

  static void arrange(std::vector<PostEffect>& chain, int index) {
    ImGui::Checkbox("##enabled", &chain[index].enabled);
    for (const int other : {index - 1, index + 1}) {
      ImGui::SameLine();
      ImGui::BeginDisabled(other < 0 || other >= std::ssize(chain));
      const bool isUp = other < index;
      if (ImGui::ArrowButton(isUp ? "up" : "down", isUp ? ImGuiDir_Up : ImGuiDir_Down)) {
        std::swap(chain[index], chain[other]);
      }
      ImGui::EndDisabled();
    }
    ImGui::SameLine();
  }

  Session& session_;
};

void showPilot(Session& session) {
  if (!session.pilot) return;
  showWrapped("You are flying, so the scene's place for the camera does not apply.");
  if (ImGui::Button("Keep this view")) {
    session.pilot->applyTo(session.document.scene());
    session.pilot.reset();
  }
  ImGui::SameLine();
  if (ImGui::Button("Go back")) session.pilot.reset();
}

}  // namespace

void inspect(Session& session, bool revealsSelection) {
  Inspector inspector(session);
  ImGui::PushItemWidth(-9 * ImGui::GetFontSize());
  schema::forEachEntry<Scene>([&](const auto& entry) {
    auto& value = session.document.scene().*entry.member;
    using Value = std::remove_reference_t<decltype(value)>;
    constexpr bool kIsNodes = std::is_same_v<Value, std::vector<Node>>;
    const std::string key(entry.key);
    if (kIsNodes && revealsSelection) ImGui::SetNextItemOpen(true);
    if (!ImGui::CollapsingHeader(key.c_str())) return;
    ImGui::PushID(key.c_str());
    if constexpr (std::is_same_v<Value, Camera>) showPilot(session);
    if constexpr (kIsNodes) {
      if (revealsSelection) ImGui::SetScrollHereY(0);
      inspector.nodes(revealsSelection);
    } else {
      inspector.content(value);
    }
    ImGui::PopID();
  });
  ImGui::PopItemWidth();
}

}  // namespace farfield::viewer
