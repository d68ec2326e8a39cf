#pragma once

#include <map>
#include <span>
#include <vector>

#include "scene/posed_scene.hpp"
#include "shader/evaluator.hpp"

namespace farfield {

/// A point or a ray in eye space, laid out as shaders/march/query.glsl reads it.
struct FieldQuery {
  glm::vec3 origin{0};
  /// How far a gradient's taps are from the point, or how near a ray must come to hit.
  float radius = 0;
  glm::vec3 direction{0};
  /// The greatest distance of interest, or the length of a ray. A low one saves work.
  float reach = static_cast<float>(kEndless);
};

/// Runs the shaders' own field on the CPU, in a posed scene's f32 eye space.
class FieldEvaluator {
 public:
  static constexpr const char* kShader = "shaders/passes/query.comp";
  enum class Question : std::uint32_t { Distance, Gradient, Ray };

  struct Hit {
    bool found = false;
    float distance = 0;
    bool beganInside = false;
  };
  using Queries = std::span<const FieldQuery>;

  static ShaderSource shaderFor(const PosedScene& posed, const char* file = kShader);

  /// The scene must outlive the questions about it.
  void load(const PosedScene& posed);

  std::vector<float> distances(Queries queries);
  std::vector<glm::vec3> gradients(Queries queries);
  std::vector<Hit> casts(Queries queries);
  /// The node whose surface is nearest to each point, or -1 if none is within reach.
  std::vector<int> nodes(Queries queries);

  /// What `kShader` writes.
  std::vector<glm::vec4> answers(Question question, Queries queries);

 private:
  Evaluator& prepare(const char* file);

  const PosedScene* posed_ = nullptr;
  /// By their source. Those for the loaded scene are found when first needed.
  std::map<Hash, Evaluator> evaluators_;
  Evaluator* measuring_ = nullptr;
  Evaluator* naming_ = nullptr;
  TerrainAtlas atlas_;
  std::vector<Voxel> texels_{Voxel()};
};

}  // namespace farfield
