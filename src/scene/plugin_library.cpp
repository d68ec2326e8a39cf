#include "scene/plugin_library.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/embedded.hpp"
#include "core/names.hpp"
#include "scene/color_table.hpp"
#include "scene/scene_file.hpp"

namespace farfield {
namespace {

constexpr std::string_view kExtension = ".glsl";

std::string_view folderOf(Role role) {
  constexpr std::array kFolders{"shaders/fields/", "shaders/warps/", "shaders/materials/",
                                "shaders/skies/", "shaders/post/"};
  return kFolders.at(static_cast<std::size_t>(role));
}

std::shared_ptr<const Plugin> load(const Hook& hook, const ShaderUse& use) {
  PluginSource source{.file = use.name, .prelude = "shaders/prelude.glsl"};
  if (hook.role == Role::Effect) source.prelude = "shaders/effect_prelude.glsl";
  if (!isShaderFile(use.name)) {
    const std::vector<std::string> known = builtInNames(hook.role);
    if (!std::ranges::binary_search(known, lowerCase(use.name))) {
      failAt(use.origin, "there is no built-in {} '{}'{}", hook.function, use.name,
             didYouMean(use.name, known));
    }
    source.file = fmt::format("{}{}{}", folderOf(hook.role), lowerCase(use.name), kExtension);
    source.embedded = true;
  }
  std::shared_ptr<const Plugin> plugin = loadPlugin(source);
  const bool onlyMorphs =
      hook.role == Role::Material &&
      (plugin->defines(kSimulateHook.signature()) || plugin->defines(kDisplaceHook.signature()));
  if (!plugin->defines(hook.signature()) && !onlyMorphs) {
    failAt(use.origin, "{} does not define `{}`", use.name, hook.signature());
  }
  return plugin;
}

const Parameter& parameterNamed(const Plugin& plugin, const ShaderUse& use, const std::string& name,
                                const Origin& origin) {
  const auto found = std::ranges::find(plugin.parameters, name, &Parameter::name);
  if (found != plugin.parameters.end()) return *found;
  std::vector<std::string> known;
  known.reserve(plugin.parameters.size());
  for (const Parameter& parameter : plugin.parameters) known.push_back(parameter.name);
  failAt(origin, "{} has no parameter '{}'{}", use.name, name, didYouMean(name, known));
}

}  // namespace

const std::shared_ptr<const Plugin>& PluginLibrary::find(const Hook& hook, const ShaderUse& use) {
  std::shared_ptr<const Plugin>& plugin = plugins_[{hook.role, use.name}];
  if (!plugin) {
    plugin = load(hook, use);
    noteContents(fmt::format("{} {}", hook.function, use.name), plugin->hash);
  }
  return plugin;
}

std::vector<glm::vec4> PluginLibrary::find(const Colors& colors) {
  const bool isNamed = colors.list.empty();
  if (isNamed && tables_.contains(colors.name)) return tables_[colors.name];
  std::vector<glm::vec4> table;
  for (const glm::dvec3& color : loadColors(colors)) table.emplace_back(color, 1);
  if (isNamed) {
    tables_[colors.name] = table;
    noteContents(colors.name, hashOf(std::as_bytes(std::span(table))));
  }
  return table;
}

void PluginLibrary::noteContents(const std::string& name, Hash hash) {
  Hash& known = contents_.try_emplace(name, hash).first->second;
  if (std::exchange(known, hash) != hash) ++revision_;
}

const std::shared_ptr<const Plugin>& PluginLibrary::anchored(const std::string& name) {
  std::shared_ptr<const Plugin>& plugin = anchored_[name];
  if (!plugin) {
    plugin = loadPlugin({.file = fmt::format("shaders/anchored/{}{}", name, kExtension),
                         .embedded = true,
                         .prelude = "shaders/anchored/prelude.glsl"});
  }
  return plugin;
}

void PluginLibrary::forgetFiles() {
  std::erase_if(plugins_, [](const auto& entry) { return isShaderFile(entry.first.second); });
  std::erase_if(tables_, [](const auto& entry) { return isColorFile(entry.first); });
}

std::vector<std::string> builtInNames(Role role) { return embeddedNames(folderOf(role)); }

std::vector<glm::vec4> argumentsOf(const Plugin& plugin, const ShaderUse& use, double time) {
  std::vector<glm::vec4> slots(plugin.slots);
  const auto set = [&](const Parameter& parameter, int component, double value) {
    if (parameter.scalar == Parameter::Scalar::Int) value = std::round(value);
    slots[parameter.offset / 4][parameter.offset % 4 + component] = static_cast<float>(value);
  };
  for (const Parameter& parameter : plugin.parameters) {
    for (int i = 0; i < parameter.components; ++i) set(parameter, i, parameter.fallback[i]);
  }
  for (const auto& [name, argument] : use.params) {
    const Origin& origin = argument.origin.line > 0 ? argument.origin : use.origin;
    const Parameter& parameter = parameterNamed(plugin, use, name, origin);
    const int given = static_cast<int>(argument.components.size());
    if (given != 1 && given != parameter.components) {
      failAt(origin, "parameter '{}' of {} takes {} number{}, not {}", name, use.name,
             parameter.components, parameter.components == 1 ? "" : "s", given);
    }
    for (int i = 0; i < parameter.components; ++i) {
      set(parameter, i, argument.components[i % given].at(time));
    }
  }
  return slots;
}

}  // namespace farfield
