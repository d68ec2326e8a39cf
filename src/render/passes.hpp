#pragma once

#include "render/frame_builder.hpp"

/// The stages of a frame, in order. Each declares its passes and returns what they leave.
namespace farfield {

struct Geometry {
  graph::Texture hits;
  graph::Texture depth;
  graph::Texture normals;
};

struct Surfaces {
  graph::Texture colors;
  graph::Texture emission;
  graph::Texture openness;
};

/// A picture in linear light.
struct Lit {
  graph::Texture radiance;
  graph::Texture depth;
};

struct GeometryLayers {
  graph::Texture normals;
  graph::Texture positions;
};

Geometry addMarch(const FrameBuilder& builder);
Surfaces addSurfaces(const FrameBuilder& builder, const Geometry& geometry);
graph::Texture addSkylight(const FrameBuilder& builder);
graph::Texture addLighting(const FrameBuilder& builder, const Geometry& geometry,
                           const Surfaces& surfaces, graph::Texture skylight);
graph::Texture addGlow(const FrameBuilder& builder, const Geometry& geometry,
                       graph::Texture radiance);
graph::Texture addFog(const FrameBuilder& builder, const Geometry& geometry,
                      graph::Texture skylight, graph::Texture radiance);
graph::Texture addInspection(const FrameBuilder& builder, const Geometry& geometry);
Lit addResampling(const FrameBuilder& builder, const Geometry& geometry, graph::Texture radiance,
                  Extent picture);
GeometryLayers addLayers(const FrameBuilder& builder, const Lit& lit, graph::Texture normals,
                         Extent picture);

}  // namespace farfield
