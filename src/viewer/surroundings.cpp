#include "viewer/surroundings.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace farfield::viewer {
namespace {

/// By source.
std::vector<Box> boundsOfMeshes(const PosedScene& posed) {
  std::vector<Box> boxes;
  boxes.reserve(posed.meshSources.size());
  for (const MeshSource& source : posed.meshSources) {
    boxes.push_back(mesh::boundsOf(*source.posed->model, source.posed->pose.instances));
  }
  return boxes;
}

double distanceTo(const Box& box, const Transform& eyeFromBox, const glm::dvec3& point) {
  const glm::dvec3 local = eyeFromBox.inverse()(point);
  return glm::length(eyeFromBox.linear * (glm::clamp(local, box.low, box.high) - local));
}

}  // namespace

void Surroundings::load(std::shared_ptr<const PosedScene> posed, const ViewBlock& view,
                        std::function<Grid<float>()> depth) {
  posed_ = std::move(posed);
  view_ = view;
  depth_ = std::move(depth);
  field_.load(*posed_);
}

double Surroundings::clearance() {
  constexpr double kInReach = kEndless / 2;
  double nearest = std::abs(field_.distances({{FieldQuery()}}).front());
  if (!(nearest < kInReach)) nearest = INFINITY;

  double toMeshes = INFINITY;
  const std::vector<Box> boxes = boundsOfMeshes(*posed_);
  for (const PosedMesh& each : posed_->meshes) {
    const Box& box = boxes[each.source];
    const Transform& eyeFromModel = posed_->eyeFromNode[each.node];
    if (box.isEmpty()) continue;
    // Within its box, only the picture tells how near a model's walls are.
    const double size = glm::length(eyeFromModel.linear * box.halfSize());
    toMeshes = std::min(toMeshes, std::max(distanceTo(box, eyeFromModel, {}), size / 4));
  }
  if (toMeshes < INFINITY) {
    const Grid<float> depth = depth_();
    nearest = std::min({nearest, toMeshes, double{view_.near} / std::ranges::max(depth.pixels())});
  }
  if (nearest < INFINITY) return nearest;

  for (const Transform& node : posed_->eyeFromNode) {
    nearest = std::min(nearest, glm::length(node.translation));
  }
  return std::isnormal(nearest) ? nearest : 1;
}

FieldQuery Surroundings::rayThrough(const glm::dvec2& place) const {
  const glm::vec2 pixels = glm::vec2(2.0 * place - 1.0) * glm::vec2(view_.center);
  const glm::vec3 across = view_.right * pixels.x - view_.up * pixels.y;
  return {.origin = across * view_.pixelSize,
          .direction = glm::normalize(view_.forward + across * view_.pixelSpread)};
}

std::optional<Sighting> Surroundings::sightMesh(const glm::dvec2& place) const {
  if (posed_->meshes.empty()) return std::nullopt;
  const Grid<float> depths = depth_();
  const glm::dvec2 size(depths.size().width, depths.size().height);
  const glm::dvec2 pixel = glm::clamp(glm::floor(place * size), glm::dvec2(0), size - 1.0);
  const double depth = depths.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  if (depth == 0) return std::nullopt;
  const FieldQuery ray = rayThrough((pixel + 0.5) / size);
  const double distance = view_.near / depth / glm::dot(ray.direction, view_.forward);
  const glm::dvec3 point = glm::dvec3(ray.origin) + glm::dvec3(ray.direction) * distance;

  // Of the models whose boxes hold the point, the smallest is the likeliest.
  std::optional<Sighting> found;
  double smallest = INFINITY;
  const std::vector<Box> boxes = boundsOfMeshes(*posed_);
  for (const PosedMesh& each : posed_->meshes) {
    const Box& box = boxes[each.source];
    const Transform& eyeFromModel = posed_->eyeFromNode[each.node];
    if (box.isEmpty() || distanceTo(box, eyeFromModel, point) > distance / 100) continue;
    const double radius = glm::length(eyeFromModel.linear * box.halfSize());
    if (radius < smallest) found = {each.node, distance};
    smallest = std::min(smallest, radius);
  }
  return found;
}

std::optional<Sighting> Surroundings::sight(const glm::dvec2& place) {
  const std::optional<Sighting> model = sightMesh(place);
  // A ray counts as hitting within a pixel's width, which depends on how far it has gone.
  FieldQuery ray = rayThrough(place);
  const auto widthAt = [&](double distance) {
    return view_.pixelSize + view_.pixelSpread * static_cast<float>(distance);
  };
  ray.radius = widthAt(std::max<double>(clearance(), view_.near)) / 2;
  const FieldEvaluator::Hit hit = field_.casts({&ray, 1}).front();
  if (!hit.found || (model && model->distance < 0.98 * hit.distance)) return model;
  const FieldQuery spot{.origin = ray.origin + ray.direction * hit.distance};
  const int node = field_.nodes({&spot, 1}).front();
  return node < 0 ? model : Sighting{node, hit.distance};
}

}  // namespace farfield::viewer
