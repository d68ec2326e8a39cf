#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "field/plugin_set.hpp"
#include "scene/scene.hpp"

namespace farfield {

/// Finds the plugins that a scene names.
class PluginLibrary {
 public:
  /// Fails unless it is a built-in or a file, and defines the hook.
  const std::shared_ptr<const Plugin>& find(const Hook& hook, const ShaderUse& use);

  /// Users' files are read again when next named, in case they changed.
  void forgetFiles();

 private:
  std::map<std::pair<Role, std::string>, std::shared_ptr<const Plugin>> plugins_;
};

/// In order of name.
std::vector<std::string> builtInNames(Role role);

/// The plugin's parameters as its shader reads them, with the scene's values over the defaults.
std::vector<glm::vec4> argumentsOf(const Plugin& plugin, const ShaderUse& use, double time);

}  // namespace farfield
