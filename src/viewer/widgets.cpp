#include "viewer/widgets.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace farfield::viewer {
namespace {

constexpr int kMostDigits = 17;
constexpr double kLongestSlider = 1e30;

/// Enough to show the value exactly, and to drag it by hundredths.
int digitsFor(double value) {
  int digits = 4 + static_cast<int>(std::log10(std::max(std::abs(value), 1.0)));
  while (digits < kMostDigits && std::stod(fmt::format("{:.{}g}", value, digits)) != value)
    ++digits;
  return std::min(digits, kMostDigits);
}

void drag(const char* label, double* values, int count, const schema::Rule& rule) {
  int digits = 0;
  double largest = 0;
  for (const double value : std::span(values, count)) {
    digits = std::max(digits, std::isnormal(value) ? digitsFor(value) : 4);
    largest = std::max(largest, std::abs(value));
  }
  const double speed = rule.low < 0 ? 0.01 : 0.005 * std::clamp(largest, 0.1, schema::kHuge);
  const double low = rule.excludesLow ? rule.low + 1e-30 : rule.low;
  ImGui::DragScalarN(label, ImGuiDataType_Double, values, count, static_cast<float>(speed), &low,
                     &rule.high, fmt::format("%.{}g", digits).c_str(),
                     ImGuiSliderFlags_AlwaysClamp);
}

void dragWhole(const char* label, int* values, int count, const schema::Rule& rule) {
  constexpr double kMost = 1e9;
  const int low = static_cast<int>(std::max(rule.low, -kMost));
  const int high = static_cast<int>(std::min(rule.high, kMost));
  ImGui::DragScalarN(label, ImGuiDataType_S32, values, count, 0.1F, &low, &high, "%d",
                     ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace

void showText(const std::string& text) { ImGui::TextUnformatted(text.c_str()); }

void showWrapped(const std::string& text) { ImGui::TextWrapped("%s", text.c_str()); }

void editValue(const char* label, bool& value, const schema::Rule&) {
  ImGui::Checkbox(label, &value);
}

void editValue(const char* label, int& value, const schema::Rule& rule) {
  dragWhole(label, &value, 1, rule);
}

void editValue(const char* label, double& value, const schema::Rule& rule) {
  drag(label, &value, 1, rule);
}

void editValue(const char* label, std::string& value, const schema::Rule&) {
  std::string typed = value;
  if (ImGui::InputText(label, &typed, ImGuiInputTextFlags_EnterReturnsTrue)) value = typed;
}

void editValue(const char* label, Extent& value, const schema::Rule& rule) {
  int sides[]{value.width, value.height};
  dragWhole(label, sides, 2, rule);
  value = {sides[0], sides[1]};
}

void editValue(const char* label, glm::ivec3& value, const schema::Rule& rule) {
  dragWhole(label, &value.x, 3, rule);
}

void editValue(const char* label, glm::dvec3& value, const schema::Rule& rule) {
  const bool fitsOneRow = fmt::format("{}{}{}", value.x, value.y, value.z).size() <= 21;
  // The layout must not change under the pointer.
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(label);
  if (!ImGui::IsAnyItemActive()) storage.SetBool(id, fitsOneRow);
  if (storage.GetBool(id, fitsOneRow)) return drag(label, &value.x, 3, rule);
  for (int i = 0; i < 3; ++i)
    drag(fmt::format("{} {}", label, "xyz"[i]).c_str(), &value[i], 1, rule);
}

void editChoice(const char* label, int& chosen, std::span<const std::string> names) {
  if (!ImGui::BeginCombo(label, chosen < 0 ? "" : names[chosen].c_str())) return;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (ImGui::Selectable(names[i].c_str(), i == chosen)) chosen = i;
  }
  ImGui::EndCombo();
}

void editParameter(const Parameter& parameter, ShaderUse& use, double time) {
  const int count = parameter.components;
  glm::dvec4 value = parameter.fallback;
  bool isKeyed = false;
  const auto given = use.params.find(parameter.name);
  for (int i = 0; i < count && given != use.params.end(); ++i) {
    const Number& part = given->second.components[i % given->second.components.size()];
    value[i] = part.at(time);
    isKeyed = isKeyed || !part.isConstant();
  }

  const auto [least, most] = std::ranges::minmax(std::span(&parameter.fallback.x, count));
  const bool isFloat = parameter.scalar == Parameter::Scalar::Float;
  const bool isBool = parameter.scalar == Parameter::Scalar::Bool;
  // A slider that stopped short of the value would make it jump at a touch. Its ends only ever
  // grow, and not while it is held.
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID((use.name + ' ' + parameter.name).c_str());
  double reach =
      std::max({2 * most, -2 * least, isFloat ? 1.0 : 8.0, double{storage.GetFloat(id)}});
  const auto [lowest, highest] = std::ranges::minmax(std::span(&value.x, count));
  if (const double needed = std::max(highest, -lowest);
      needed > reach && !ImGui::IsAnyItemActive()) {
    reach = std::min(2 * needed, kLongestSlider);
    storage.SetFloat(id, static_cast<float>(reach));
  }
  const ImGuiID isSigned = ImGui::GetID((use.name + " -" + parameter.name).c_str());
  if (lowest < 0) storage.SetBool(isSigned, true);
  const double high = isBool ? 1 : reach;
  const double low = !isBool && storage.GetBool(isSigned, least <= 0) ? -high : 0;
  ImGui::BeginDisabled(isKeyed);
  const std::string label = parameter.name + (isKeyed ? " (keyed)" : "");
  if (ImGui::SliderScalarN(label.c_str(), ImGuiDataType_Double, &value.x, count, &low, &high,
                           isFloat ? "%.4g" : "%.0f")) {
    use.params[parameter.name].components.assign(&value.x, &value.x + count);
  }
  ImGui::EndDisabled();
}

}  // namespace farfield::viewer
