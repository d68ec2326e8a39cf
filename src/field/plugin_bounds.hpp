#pragma once

#include <map>
#include <memory>

#include "field/parameters.hpp"
#include "field/plugin_set.hpp"
#include "shader/evaluator.hpp"

namespace farfield {

/// Runs plugins' `bounds` and `warpBounds` on the CPU evaluator. Without one, the box is endless.
class PluginBounds {
 public:
  /// `shape` is the box of what a warp bends; a field ignores it.
  Box of(const Hook& hook, const std::shared_ptr<const Plugin>& plugin,
         std::span<const glm::vec4> arguments, const Moment& moment, const Box& shape = {});

 private:
  std::map<std::pair<Role, Hash>, Evaluator> evaluators_;
};

}  // namespace farfield
