#pragma once

#include <optional>

#include "render/frame_builder.hpp"

/// The stages of a frame, in order. Each declares its passes and returns what they leave.
namespace farfield {

struct Grids;

/// The visibility buffer: which triangle each pixel shows.
struct Coverage {
  graph::Texture depths;
  graph::Texture identities;
};

/// What each pixel shows, before any light falls on it. See shaders/light/gbuffer.glsl.
struct GBuffer {
  graph::Texture texels;
  graph::Texture emission;
  graph::Texture depth;
  /// In a scene with meshes; see shaders/mesh/extras.glsl.
  std::optional<graph::Texture> meshExtras;
  /// Of the opaque meshes, whatever fields lie in front.
  std::optional<graph::Texture> meshDepths;
  /// If the march was a pass of its own; see shaders/march/hit.glsl.
  std::optional<graph::Texture> hits;

  /// Has the pass read whichever parts its shader uses.
  gl::ComputePass& feed(gl::ComputePass& pass) const;
};

/// What lighting writes. The picture takes the tone map and the encoding to 8 bits along.
enum class Output { Radiance, Picture };

/// A picture in linear light, unless `Output::Picture` was asked for.
struct Lit {
  graph::Texture radiance;
  graph::Texture depth;
};

/// The same, with a sample for each ray.
struct Shaded {
  Lit lit;
  graph::Texture gbuffer;
};

struct GeometryLayers {
  graph::Texture normals;
  graph::Texture positions;
};

graph::Buffer addSkylight(const FrameBuilder& builder);
/// Fills in the builder's cells, if the scene has large CSG groups.
void addPruning(FrameBuilder& builder, const Grids& grids);

/// For a pass that includes light/gbuffer_writer.glsl.
GBuffer createGBuffer(gl::ComputePass& pass);
/// Gives a pass the memory to suspend its traces in, if its variant is resumable.
void addSuspendedTraces(gl::ComputePass& pass, graph::Size size = graph::Size::full());
/// Rays end at `meshDepths`.
GBuffer addFields(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths = {});
Coverage addOpaqueMeshes(const FrameBuilder& builder);
GBuffer addMeshesAndFields(const FrameBuilder& builder);

/// For a shader that includes light/direct.glsl, which then holds only this kind of lamp.
ShaderSource litBy(const Lamp& lamp, ShaderSource source);
/// Whether nothing adds to the first lamp's light, so that its pass may write `Output::Picture`.
bool lightsInOnePass(const FrameBuilder& builder);
/// Ambient occlusion, shadows, lighting, fog and glow.
graph::Texture addLight(const FrameBuilder& builder, const GBuffer& gbuffer, graph::Buffer skylight,
                        Output output = Output::Radiance);
graph::Texture addFog(const FrameBuilder& builder, const GBuffer& gbuffer, graph::Buffer skylight,
                      graph::Texture radiance);
graph::Texture addBlendedLayers(const FrameBuilder& builder, const GBuffer& opaque,
                                graph::Buffer skylight, graph::Texture radiance);

/// Whether the frame has only opaque meshes, and nothing for their light to wait for or to add.
bool canShadeForward(const FrameBuilder& builder);
/// The same picture as the stages above would give, without reading a G-buffer back.
Shaded addForwardShading(const FrameBuilder& builder, graph::Buffer skylight, Output output,
                         bool keepGBuffer);

graph::Texture addInspection(const FrameBuilder& builder, const GBuffer& gbuffer);
Lit addResampling(const FrameBuilder& builder, const Shaded& shaded, Extent picture);
GeometryLayers addLayers(const FrameBuilder& builder, const Lit& lit, graph::Texture gbuffer,
                         Extent picture);

}  // namespace farfield
