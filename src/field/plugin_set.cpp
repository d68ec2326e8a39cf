#include "field/plugin_set.hpp"

#include <fmt/core.h>

#include <spirv/unified1/spirv.hpp>

namespace farfield {
namespace {

/// Of a kind, as in shaders/march/records.glsl.
constexpr std::uint32_t kFractalBit = 2;

/// Pruning runs a field thousands of times in a row, which old drivers would cut short.
bool hasLoop(const Plugin& plugin) {
  constexpr std::size_t kHeaderWords = 5;
  const std::vector<std::uint32_t>& words = plugin.spirv;
  for (std::size_t at = kHeaderWords; at < words.size(); at += words[at] >> spv::WordCountShift) {
    if ((words[at] & spv::OpCodeMask) == spv::OpLoopMerge) return true;
  }
  return false;
}

}  // namespace

std::string Hook::signature() const {
  return fmt::format("{} {}({})", result, function, parameter);
}

Kind PluginSet::add(Role role, const std::shared_ptr<const Plugin>& plugin) {
  // Taken from the contents, a kind is the same whatever else is in the scene.
  const std::uint32_t flags = plugin->defines("void fractal()") ? 1U | kFractalBit : 1U;
  for (auto number = static_cast<std::uint32_t>(plugin->hash.value) << 2U | flags;; number += 4) {
    const auto [entry, isNew] = plugins_.try_emplace({role, Kind{number}}, plugin);
    if (isNew && role == Role::Field && plugin->defines("void exact()") && !hasLoop(*plugin)) {
      exact_.insert(Kind{number});
    }
    if (entry->second->hash == plugin->hash) return Kind{number};
  }
}

void PluginSet::link(const Hook& hook, ShaderSource& source) const {
  const bool takesArgument = !hook.parameter.empty();
  const bool returns = hook.result != "void";
  const std::string signature = hook.signature();
  std::string prototypes;
  std::string cases;
  int count = 0;
  for (const auto& [key, plugin] : plugins_) {
    if (key.first != hook.role || !plugin->defines(signature)) continue;
    if (hook.onlyExact && !isExact(key.second)) continue;
    const auto kind = static_cast<std::uint32_t>(key.second);
    const std::string alias = fmt::format("plugin{}{}", hook.name, count);
    source.links.push_back({plugin, signature, alias});
    prototypes += fmt::format("{} {}({});\n", hook.result, alias, hook.parameter);
    // Where there must be a result, some plugin is meant, so the first needs no test.
    const std::string label = returns && count == 0 ? "default" : fmt::format("case {}u", kind);
    cases += fmt::format("{}: {}{}({}); break;\n", label, returns ? "result = " : "", alias,
                         takesArgument ? "argument" : "");
    ++count;
  }
  source.generated[fmt::format("generated/{}.glsl", hook.name)] =
      fmt::format("{0}const bool kAny{1} = {2};\n{3} call{1}(uint kind{4}) {{\n{5}{6}{7}}}\n",
                  prototypes, hook.name, count > 0, hook.result,
                  takesArgument ? fmt::format(", {} argument", hook.parameter) : "",
                  returns ? fmt::format("{} result;\n", hook.result) : "",
                  count > 0 ? fmt::format("switch (kind) {{\n{}}}\n", cases) : "",
                  returns ? "return result;\n" : "");
}

}  // namespace farfield
