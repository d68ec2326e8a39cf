#pragma once

#include <glm/vec2.hpp>

#include <functional>
#include <memory>
#include <optional>

#include "image/image.hpp"
#include "render/view.hpp"
#include "scene/field_evaluator.hpp"

namespace farfield::viewer {

struct Sighting {
  int node = 0;
  double distance = 0;
};

/// What lies about the eye in a picture that has been drawn. Fields and terrain are asked on the
/// CPU; meshes are found in the picture's depth.
class Surroundings {
 public:
  /// `depth` is called only if there are meshes.
  void load(std::shared_ptr<const PosedScene> posed, const ViewBlock& view,
            std::function<Grid<float>()> depth);

  /// The distance to the nearest surface, from outside or within. With nothing in reach it is that
  /// to the nearest node, and with no nodes 1.
  double clearance();

  /// What shows at a place in the picture, which runs from 0 to 1 across and down.
  std::optional<Sighting> sight(const glm::dvec2& place);

 private:
  std::optional<Sighting> sightMesh(const glm::dvec2& place) const;
  FieldQuery rayThrough(const glm::dvec2& place) const;

  std::shared_ptr<const PosedScene> posed_;
  ViewBlock view_;
  std::function<Grid<float>()> depth_;
  FieldEvaluator field_;
};

}  // namespace farfield::viewer
