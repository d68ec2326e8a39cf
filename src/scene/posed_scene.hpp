#pragma once

#include <glm/mat3x4.hpp>

#include <cstdint>
#include <map>
#include <vector>

#include "core/unset_vector.hpp"
#include "field/parameters.hpp"
#include "field/plugin_set.hpp"
#include "field/records.hpp"
#include "field/terrain_atlas.hpp"
#include "scene/mesh_library.hpp"
#include "scene/posed_effect.hpp"
#include "space/orientation.hpp"
#include "space/wide_point.hpp"

namespace farfield {

/// How a shape looks, laid out as shaders/march/material.glsl reads it.
struct Paint {
  /// By columns. It turns directions, and ignores warps.
  glm::mat3x4 localFromEye{1};
  /// The point of the node that its record measures from, as the sum of three columns.
  glm::mat3x4 anchor{0};
  glm::vec3 color{0};
  float roughness = 0;
  glm::vec3 emission{0};
  float unitsPerMetre = 1;
  glm::vec3 rim{0};
  float padding = 0;
  Call material;
  glm::vec2 morePadding{0};
};
static_assert(sizeof(Paint) == 160);

/// The sun or a light, laid out as shaders/light/lamp.glsl reads it.
struct Lamp {
  enum class Type : std::uint32_t { Sun, Spot, Rectangle };

  glm::vec3 position{0};
  Type type = Type::Sun;
  /// The way it shines.
  glm::vec3 direction{0};
  float range = 0;
  glm::vec3 color{0};
  /// For the sun, the tangent of the penumbra's angle.
  float radius = 0;
  glm::vec3 halfWidth{0};
  /// The cosines between which a spot fades in. A point is a spot that has done so everywhere.
  float outerCosine = -2;
  glm::vec3 halfHeight{0};
  float innerCosine = -1;
  /// The share of its light that reaches a shadow.
  glm::vec3 leak{0};
  float padding = 0;
};
static_assert(sizeof(Lamp) == 96);

/// Laid out as shaders/march/solid.glsl reads it.
struct Marching {
  RecordRange solids;
  float steps = 0;
  float stepFactor = 0;
};

/// What nodes share that have the same mesh and the same material.
struct MeshSource {
  /// One of them.
  int node = 0;
  std::shared_ptr<const Plugin> material;
  std::shared_ptr<const PosedModel> posed;
};

/// A node's model. Its place stays in f64 until it has been culled.
struct PosedMesh {
  int node = 0;
  PaintId paint{};
  /// Among the scene's `meshSources`.
  std::uint32_t source = 0;
};

/// A scene at one moment, in f32 and in eye space, whose origin is the camera and whose axes are
/// those of the camera's frame. It is all that shaders see of the scene.
struct PosedScene {
  /// In the camera's frame.
  WidePoint eye;
  Orientation camera;
  /// The scene's camera, or the one in a model that it follows.
  Camera lens;
  glm::dmat3 worldFromEye{1};
  Moment moment;

  PluginSet plugins;
  Parameters parameters;
  Records records;
  Solids solids;
  Marching marching;
  Solids halos;
  float widestGlow = 0;
  UnsetVector<Paint> paints;
  /// The node that each paint of a field or of terrain belongs to.
  std::map<PaintId, int> paintNodes;
  UnsetVector<Transform> eyeFromNode;
  TerrainAtlas terrain;
  std::vector<MeshSource> meshSources;
  std::vector<PosedMesh> meshes;

  Call sky;
  /// The sun comes first, if it shines.
  std::vector<Lamp> lamps;
  std::vector<PosedEffect> effects;

  /// A shader that includes march/solid.glsl, and any other hooks that it calls.
  ShaderSource fieldShader(std::string file, const FieldVariant& variant,
                           std::initializer_list<Hook> moreHooks = {}) const;
};

}  // namespace farfield
