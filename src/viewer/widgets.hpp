#pragma once

#include <span>
#include <string>

#include "scene/schema.hpp"
#include "shader/plugin.hpp"

/// ImGui controls for the scene's plain values. Text from files is never taken for a format.
namespace farfield::viewer {

void showText(const std::string& text);
void showWrapped(const std::string& text);

void editValue(const char* label, bool& value, const schema::Rule& rule);
void editValue(const char* label, int& value, const schema::Rule& rule);
/// With every digit that it has.
void editValue(const char* label, double& value, const schema::Rule& rule);
void editValue(const char* label, std::string& value, const schema::Rule& rule);
void editValue(const char* label, Extent& value, const schema::Rule& rule);
void editValue(const char* label, glm::ivec3& value, const schema::Rule& rule);
void editValue(const char* label, glm::dvec3& value, const schema::Rule& rule);

void editChoice(const char* label, int& chosen, std::span<const std::string> names);

/// A slider about the shader's default. The scene gets an argument only once it is moved.
void editParameter(const Parameter& parameter, ShaderUse& use, double time);

}  // namespace farfield::viewer
