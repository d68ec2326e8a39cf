#pragma once

#include <filesystem>
#include <string>

#include "shader/math_mode.hpp"

namespace CLI {
class App;
}

/// Flags that several commands share.
namespace farfield::cli {

void addSceneFlags(CLI::App& command, std::filesystem::path& file, std::string& camera);
void addMathFlag(CLI::App& command, Math& math, const std::string& help);
void addDeviceFlag(CLI::App& command, std::string& device);

}  // namespace farfield::cli
