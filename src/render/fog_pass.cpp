#include <cmath>

#include "render/passes.hpp"

namespace farfield {
namespace {

struct FogBlock {
  glm::vec3 color{0};
  float density = 0;
  glm::vec3 noiseOffset{0};
  float noiseFrequency = 0;
  float noise = 0;
  float range = 0;
  float ambientShare = 0;
  float sunShare = 0;
  float lampShare = 0;
  std::uint32_t lampCount = 0;
  float eyeHeight = 0;
  float thinning = 0;
};

/// Anchors the noise to the camera's frame. Whole periods are dropped while it is still f64.
glm::dvec3 noiseOffsetOf(const FrameBuilder& builder) {
  constexpr double kPeriod = 2048;
  const Fog& fog = builder.scene.fog;
  const double size = fog.noiseSize.at(builder.time);
  const WidePoint eye = builder.posed.eye - fog.drift.at(builder.time) * builder.time;
  return eye.remainder(glm::dvec3(kPeriod * size)).coarse / size;
}

}  // namespace

graph::Texture addFog(const FrameBuilder& builder, const GBuffer& gbuffer, graph::Buffer skylight,
                      graph::Texture radiance) {
  const Fog& fog = builder.scene.fog;
  if (builder.now(fog.density) == 0) return radiance;
  const double height = fog.height.at(builder.time);
  const double thinning = height > 0 ? 1 / height : 0;
  const double eyeHeight = (builder.posed.eye.coarse.y - fog.floor.at(builder.time)) * thinning;
  const FogBlock block{.color = builder.now(fog.color),
                       .density = builder.now(fog.density),
                       .noiseOffset = noiseOffsetOf(builder),
                       .noiseFrequency = 1 / builder.now(fog.noiseSize),
                       .noise = builder.now(fog.noise),
                       .range = builder.now(fog.range),
                       .ambientShare = builder.now(fog.ambient),
                       .sunShare = builder.now(fog.sun),
                       .lampShare = builder.now(fog.lamps),
                       .lampCount = static_cast<std::uint32_t>(builder.posed.lamps.size()),
                       .eyeHeight = static_cast<float>(eyeHeight),
                       .thinning = static_cast<float>(thinning)};
  return builder.add("fog")
      .uniforms("Fog", block)
      .read("depths", gbuffer.depth)
      .read("Skylight", skylight)
      .modify("radiance", radiance);
}

}  // namespace farfield
