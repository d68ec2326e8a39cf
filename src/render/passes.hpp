#pragma once

#include <functional>

#include "render/frame_builder.hpp"

/// The stages of a frame, in order. Each declares its passes and returns what they leave.
namespace farfield {

struct Grids;

struct Geometry {
  graph::Texture hits;
  graph::Texture depth;
  graph::Texture normals;
  /// In a scene with meshes; see shaders/mesh/footing.glsl.
  std::optional<graph::Texture> footings;
};

struct Surfaces {
  graph::Texture colors;
  graph::Texture emission;
  graph::Texture openness;
  /// See shaders/passes/kinship.comp.
  graph::Texture kinship;
};

/// Which triangle each pixel shows.
struct Coverage {
  graph::Texture depths;
  graph::Texture identities;
};

/// What each pixel shows, before any light falls on it.
struct Seen {
  Geometry geometry;
  Surfaces surfaces;
  /// Of the opaque meshes, whatever fields lie in front.
  std::optional<graph::Texture> meshDepths;
};

/// A picture in linear light.
struct Lit {
  graph::Texture radiance;
  graph::Texture depth;
};

/// The same, with a sample for each ray.
struct Shaded {
  Lit lit;
  graph::Texture normals;
};

struct Presented {
  graph::Texture picture;
  graph::Texture depth;
};

struct GeometryLayers {
  graph::Texture normals;
  graph::Texture positions;
};

/// Gives a pass that traces the memory to be suspended in, on drivers that need it.
void addCursors(gl::ComputePass& pass, graph::Size size = graph::Size::full());
/// Fills in the builder's cells, if the scene has large joins.
void addPruning(FrameBuilder& builder, const Grids& grids);
/// Rays end at `meshDepths`.
Seen addFields(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths = {});
Coverage addOpaqueMeshes(const FrameBuilder& builder);
Seen addMeshesAndFields(const FrameBuilder& builder);
graph::Texture addKinship(const FrameBuilder& builder, const Geometry& geometry);
/// Declares a pass of the given name that includes march/sparse.glsl, with all but its output.
using AddRound = std::function<gl::ComputePass&(const std::string& name, graph::Size size)>;
/// Works out a number for a quarter of the pixels, and then for those that cannot borrow it.
graph::Texture addSparsely(const FrameBuilder& builder, const std::string& name,
                           const std::string& output, graph::Texture kinship,
                           const AddRound& addRound);
/// Fills in the surfaces' openness and kinship.
void addOcclusion(const FrameBuilder& builder, Seen& seen);
graph::Buffer addSkylight(const FrameBuilder& builder);
graph::Texture addLighting(const FrameBuilder& builder, const Geometry& geometry,
                           const Surfaces& surfaces, graph::Buffer skylight);
/// What the meshes leave of the lamp's light that got past the fields.
graph::Texture addMeshShadow(const FrameBuilder& builder, const std::string& name, const Lamp& lamp,
                             const Geometry& geometry, graph::Texture kinship,
                             graph::Texture pastFields);
graph::Texture addGlow(const FrameBuilder& builder, const Geometry& geometry,
                       graph::Texture radiance);
graph::Texture addFog(const FrameBuilder& builder, const Geometry& geometry, graph::Buffer skylight,
                      graph::Texture radiance);
/// Lighting, fog and glow.
graph::Texture addLight(const FrameBuilder& builder, const Seen& seen, graph::Buffer skylight);
/// Whether the frame has only opaque meshes, and nothing for their light to wait for or to add.
bool canShadeAtOnce(const FrameBuilder& builder);
/// The same picture as the stages above would give, without storing the surfaces.
Shaded addShadingAtOnce(const FrameBuilder& builder, bool keepNormals);
/// The same, with the tone map and the encoding to 8 bits.
Presented addPictureAtOnce(const FrameBuilder& builder);
graph::Texture addBlendedLayers(const FrameBuilder& builder, const Seen& opaque,
                                graph::Buffer skylight, graph::Texture radiance);
graph::Texture addInspection(const FrameBuilder& builder, const Geometry& geometry);
Lit addResampling(const FrameBuilder& builder, const Shaded& shaded, Extent picture);
GeometryLayers addLayers(const FrameBuilder& builder, const Lit& lit, graph::Texture normals,
                         Extent picture);

}  // namespace farfield
