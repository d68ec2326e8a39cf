#include "cli/flags.hpp"

#include <CLI/CLI.hpp>

namespace farfield::cli {

void addSceneFlags(CLI::App& command, std::filesystem::path& file, std::string& camera) {
  command.add_option("SCENE", file, "A .toml scene, or a .gltf or .glb model")->required();
  command.add_option("--camera", camera, "One of the scene's [cameras], or of the model's")
      ->type_name("NAME");
}

void addMathFlag(CLI::App& command, Math& math, const std::string& help) {
  const auto choose = [&math](const std::string& name) {
    math = name == "native" ? Math::Native : Math::Exact;
  };
  command.add_option_function<std::string>("--math", choose, help)
      ->transform(CLI::IsMember({"exact", "native"}, CLI::ignore_case))
      ->type_name("exact|native")
      ->default_str("exact");
}

void addDeviceFlag(CLI::App& command, std::string& device) {
  command.add_option("--device", device, "Use this one of those that farfield doctor lists")
      ->type_name("INDEX|software");
}

}  // namespace farfield::cli
