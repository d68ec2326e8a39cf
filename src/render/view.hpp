#pragma once

#include <glm/vec2.hpp>

#include "scene/posed_scene.hpp"
#include "scene/scene.hpp"

namespace farfield {

/// Enough for 8K, or for 4K with four samples a pixel.
inline constexpr std::size_t kMaxSamples = std::size_t{1} << 26;

/// The grid of rays, laid out as shaders/march/view.glsl reads it.
struct ViewBlock {
  glm::vec3 right{0};
  float near = 0;
  glm::vec3 up{0};
  float pixelSpread = 0;
  glm::vec3 forward{0};
  float pixelSize = 0;
  glm::mat3x4 worldFromEye{1};
  glm::vec2 center{0};
  Extent size;
};

/// The picture's size times the supersampling. Fails past the limits.
Extent supersampledSize(Extent picture, const RenderSettings& settings);

ViewBlock viewOf(const Scene& scene, const PosedScene& posed, double time, Extent picture);

}  // namespace farfield
