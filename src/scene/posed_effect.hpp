#pragma once

#include <memory>

#include "field/shape.hpp"
#include "scene/curve.hpp"
#include "shader/plugin.hpp"

namespace farfield {

/// A post effect at one moment. The slots are among the posed scene's parameters.
struct PosedEffect {
  std::shared_ptr<const Plugin> plugin;
  /// Among all that are listed, so that turning one off leaves the others their histories.
  int place = 0;
  Slot arguments{};
  Slot colors{};
  int colorCount = 0;
  Number mix;
  int downscale = 1;
  bool toneMapped = false;

  bool isOnAt(double time) const { return mix.at(time) > 0; }
  bool keepsHistory() const { return plugin->calls("vec4 history(vec2)"); }
  bool hasPyramid() const { return plugin->defines("vec4 shrink(vec2)"); }
  bool readsNormals() const { return plugin->calls("vec3 normal(vec2)"); }
  bool readsOtherPixels() const {
    return plugin->calls("vec4 source(vec2)") || plugin->calls("vec4 sourceTexel(vec2)");
  }
};

}  // namespace farfield
