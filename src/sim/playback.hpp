#pragma once

#include <optional>

#include "scene/plugin_library.hpp"
#include "sim/simulation.hpp"

namespace farfield {

/// Where a scene's bodies are at any time. The answer depends only on the arguments: it simulates
/// from time 0, but goes on from the last call if only the time has grown.
class Playback {
 public:
  Motion motionAt(const Scene& scene, double time);

 private:
  bool continues(const Scene& scene, double time);

  std::optional<Simulation> simulation_;
  /// It notices when a user's file has changed.
  PluginLibrary library_;
  int revision_ = 0;
};

}  // namespace farfield
