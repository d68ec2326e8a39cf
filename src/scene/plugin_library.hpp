#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "field/plugin_set.hpp"
#include "scene/scene.hpp"

namespace farfield {

/// Finds the plugins and tables of colours that a scene names.
class PluginLibrary {
 public:
  /// Fails unless it is a built-in or a file, and defines the hook.
  const std::shared_ptr<const Plugin>& find(const Hook& hook, const ShaderUse& use);

  std::vector<glm::vec4> find(const Colors& colors);

  /// A field in shaders/anchored/, which scenes do not name.
  const std::shared_ptr<const Plugin>& anchored(const std::string& name);

  /// Users' files are read again when next named, in case they changed.
  void forgetFiles();

  /// Goes up whenever a file turns out to have changed.
  int revision() const { return revision_; }

 private:
  void noteContents(const std::string& name, Hash hash);

  std::map<std::string, Hash> contents_;
  int revision_ = 0;
  std::map<std::string, std::vector<glm::vec4>> tables_;
  std::map<std::pair<Role, std::string>, std::shared_ptr<const Plugin>> plugins_;
  std::map<std::string, std::shared_ptr<const Plugin>> anchored_;
};

/// In order of name.
std::vector<std::string> builtInNames(Role role);

/// The plugin's parameters as its shader reads them, with the scene's values over the defaults.
std::vector<glm::vec4> argumentsOf(const Plugin& plugin, const ShaderUse& use, double time);

}  // namespace farfield
