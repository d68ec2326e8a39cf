#include "scene/queries.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "scene/field_evaluator.hpp"
#include "scene/frames.hpp"
#include "scene/poser.hpp"
#include "space/floating_origin.hpp"

namespace farfield {
namespace {

/// The scene is posed about the middle of each point's cell, so the shader's numbers stay small.
constexpr double kCell = 16;
/// A ray that hits further away than this goes on from near there, where it is precise again.
constexpr double kSureLength = 64;
constexpr float kRaySteps = 4096;
constexpr double kHalfTimeStep = 1.0 / 256;

void checkFinite(const glm::dvec3& point) {
  if (std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z)) return;
  fail("a query's numbers must be finite, not [{}, {}, {}]", point.x, point.y, point.z);
}

glm::dvec3 directionOf(const Ray& ray) {
  checkFinite(ray.direction);
  const glm::dvec3 sizes = glm::abs(ray.direction);
  const double largest = std::max({sizes.x, sizes.y, sizes.z});
  if (largest == 0) fail("a ray needs a direction, not [0, 0, 0]");
  if (std::isnan(ray.reach) || ray.reach < 0) fail("a ray's reach cannot be {}", ray.reach);
  return glm::normalize(ray.direction / largest);
}

/// A query whose origin is yet to be made small.
struct WideQuery {
  WidePoint origin;
  FieldQuery rest;
};

}  // namespace

class SceneQueries::State {
 public:
  State(Scene scene, const QueryOptions& options)
      : time(options.time),
        precision(static_cast<float>(options.precision)),
        scene_(std::move(scene)),
        links_(validate(scene_, time)),
        frame_(frameNamed(scene_, options.frame)),
        motion_(options.motion) {
    if (!std::isnormal(precision) || precision < 0) {
      fail("the precision of queries must be above 0, not {}", options.precision);
    }
  }

  void setTime(double newTime) {
    validate(scene_, newTime);
    time = newTime;
  }

  template <class Answer>
  std::vector<Answer> ask(std::vector<Answer> (FieldEvaluator::*question)(FieldEvaluator::Queries),
                          const std::vector<WideQuery>& queries, double when) {
    std::map<PointKey, std::vector<std::size_t>> cells;
    for (std::size_t index = 0; index < queries.size(); ++index) {
      checkFinite(queries[index].origin.coarse);
      cells[keyOf(queries[index].origin.snapped(kCell))].push_back(index);
    }
    std::vector<Answer> answers(queries.size());
    for (const auto& [cell, indices] : cells) {
      const WidePoint focus = queries[indices.front()].origin.snapped(kCell);
      std::vector<FieldQuery> batch;
      batch.reserve(indices.size());
      for (const std::size_t index : indices) {
        batch.emplace_back(queries[index].rest).origin = queries[index].origin.from(focus);
      }
      focusOn(focus, when);
      const std::vector<Answer> found = (field_.*question)(batch);
      for (std::size_t i = 0; i < indices.size(); ++i) answers[indices[i]] = found[i];
    }
    return answers;
  }

  std::vector<double> distances(const std::vector<WideQuery>& queries, double when) {
    const std::vector<float> found = ask(&FieldEvaluator::distances, queries, when);
    return {found.begin(), found.end()};
  }

  std::vector<glm::dvec3> gradients(std::vector<WideQuery> queries) {
    const std::vector<double> heights = distances(queries, time);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      // Far from every surface, the distance's own rounding would swamp a small step.
      queries[i].rest.radius =
          std::max(10 * precision, std::abs(static_cast<float>(heights[i])) / 1024);
    }
    const std::vector<glm::vec3> found = ask(&FieldEvaluator::gradients, queries, time);
    return {found.begin(), found.end()};
  }

  double time;
  float precision;

 private:
  void focusOn(const WidePoint& focus, double when) {
    if (focused_ == std::pair(focus, when)) return;
    focused_.reset();
    posed_ = poser_.poseField(scene_, links_, when, {frame_, {focus}}, motion_);
    posed_.marching.steps = kRaySteps;
    field_.load(posed_);
    focused_.emplace(focus, when);
  }

  Scene scene_;
  SceneLinks links_;
  int frame_;
  Motion motion_;
  Poser poser_;
  PosedScene posed_;
  FieldEvaluator field_;
  std::optional<std::pair<WidePoint, double>> focused_;
};

namespace {

std::vector<WideQuery> queriesAt(SceneQueries::Points points) {
  std::vector<WideQuery> queries;
  queries.reserve(points.size());
  for (const glm::dvec3& point : points) queries.push_back({point});
  return queries;
}

}  // namespace

SceneQueries::SceneQueries(Scene scene, const QueryOptions& options)
    : state_(std::make_unique<State>(std::move(scene), options)) {}

SceneQueries::~SceneQueries() = default;

void SceneQueries::setTime(double time) { state_->setTime(time); }

std::vector<double> SceneQueries::distances(Points points) {
  return state_->distances(queriesAt(points), state_->time);
}

std::vector<glm::dvec3> SceneQueries::gradients(Points points) {
  return state_->gradients(queriesAt(points));
}

std::vector<double> SceneQueries::timeDerivatives(Points points) {
  const std::vector<WideQuery> queries = queriesAt(points);
  const std::vector<double> before = state_->distances(queries, state_->time - kHalfTimeStep);
  std::vector<double> rates = state_->distances(queries, state_->time + kHalfTimeStep);
  for (std::size_t i = 0; i < rates.size(); ++i) {
    rates[i] = (rates[i] - before[i]) / (2 * kHalfTimeStep);
  }
  return rates;
}

std::vector<std::optional<RayHit>> SceneQueries::casts(std::span<const Ray> rays) {
  std::vector<std::optional<RayHit>> hits(rays.size(), RayHit());
  std::vector<std::size_t> flying(rays.size());
  std::vector<WideQuery> tips;
  for (const Ray& ray : rays) {
    flying[tips.size()] = tips.size();
    tips.push_back({ray.origin, {.radius = state_->precision, .direction = directionOf(ray)}});
  }

  std::vector<std::size_t> landed;
  while (!flying.empty()) {
    std::vector<WideQuery> legs;
    for (const std::size_t index : flying) {
      const double left = std::min(rays[index].reach - hits[index]->distance, kEndless);
      legs.emplace_back(tips[index]).rest.reach = static_cast<float>(left);
    }
    const auto found = state_->ask(&FieldEvaluator::casts, legs, state_->time);
    for (std::size_t leg = 0; const std::size_t index : std::exchange(flying, {})) {
      const FieldEvaluator::Hit& hit = found[leg++];
      if (!hit.found) {
        hits[index].reset();
        continue;
      }
      const bool isSure = hit.distance <= kSureLength;
      const double length = isSure ? hit.distance : hit.distance * (1 - 1 / kSureLength);
      tips[index].origin = tips[index].origin + directionOf(rays[index]) * length;
      hits[index]->distance += length;
      hits[index]->beganInside = hits[index]->beganInside || hit.beganInside;
      (isSure ? landed : flying).push_back(index);
    }
  }

  std::vector<WideQuery> spots;
  spots.reserve(landed.size());
  for (const std::size_t index : landed) spots.push_back({tips[index].origin});
  const std::vector<glm::dvec3> slopes = state_->gradients(spots);
  const std::vector<int> nodes = state_->ask(&FieldEvaluator::nodes, spots, state_->time);
  for (std::size_t i = 0; i < landed.size(); ++i) {
    RayHit& hit = *hits[landed[i]];
    hit.position = spots[i].origin.coarse;
    hit.normal =
        slopes[i] == glm::dvec3(0) ? -directionOf(rays[landed[i]]) : glm::normalize(slopes[i]);
    hit.node = nodes[i];
  }
  return hits;
}

}  // namespace farfield
