#include "mesh/animation.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/host_math.hpp"
#include "mesh/choice.hpp"

namespace farfield::mesh {
namespace {

std::vector<const Animation*> chooseAnimations(const Model& model, const std::string& wanted) {
  if (wanted == "none") return {};
  if (!wanted.empty()) {
    std::vector<std::string> names(model.animations.size());
    std::ranges::transform(model.animations, names.begin(), &Animation::name);
    return {&model.animations[choose("animation", wanted, names)]};
  }
  std::vector<const Animation*> chosen;
  std::set<std::pair<std::size_t, Property>> moved;
  const auto isMoved = [&](const Channel& c) { return moved.contains({c.node, c.property}); };
  for (const Animation& animation : model.animations) {
    if (std::ranges::any_of(animation.channels, isMoved)) continue;
    for (const Channel& channel : animation.channels) moved.emplace(channel.node, channel.property);
    chosen.push_back(&animation);
  }
  return chosen;
}

/// The end itself shows the last key, not the first.
double looped(double seconds, double duration) {
  if (duration <= 0 || (seconds >= 0 && seconds <= duration)) return seconds;
  const double rest = std::fmod(seconds, duration);
  return rest < 0 ? rest + duration : rest;
}

/// A channel at one time. Every interpolation is a weighted sum of a few rows of its values.
class Sample {
 public:
  Sample(const Channel& channel, double seconds) : values_(channel.values) {
    const SharedArray<float>& times = channel.times;
    const bool spline = channel.interpolation == Interpolation::CubicSpline;
    width_ = values_.size() / times.size() / (spline ? 3 : 1);
    const std::size_t next = std::ranges::upper_bound(times, seconds) - times.begin();
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::Step) {
      terms_ = {{{spline ? 3 * key + 1 : key, 1}}};
      return;
    }
    const double span = double{times[next]} - times[key];
    const double t = (seconds - times[key]) / span;
    const double s = 1 - t;
    if (spline) {
      terms_ = {{{3 * key + 1, s * s * (1 + 2 * t)},
                 {3 * key + 2, span * t * s * s},
                 {3 * next, -span * t * t * s},
                 {3 * next + 1, t * t * (1 + 2 * s)}}};
      return;
    }
    terms_ = {{{key, s}, {next, t}}};
    if (channel.property == Property::Rotation) followShortestArc();
  }

  glm::dvec3 vector() const { return {component(0), component(1), component(2)}; }

  glm::dquat rotation() const { return glm::normalize(glm::dquat(component(3), vector())); }

  std::vector<float> numbers() const {
    std::vector<float> all(width_);
    for (std::size_t i = 0; i < width_; ++i) all[i] = static_cast<float>(component(i));
    return all;
  }

 private:
  struct Term {
    std::size_t row = 0;
    double weight = 0;
  };

  double component(std::size_t index) const {
    double sum = 0;
    for (const Term& term : terms_) sum += term.weight * values_[term.row * width_ + index];
    return sum;
  }

  /// Slerp, less a common factor that normalising removes.
  void followShortestArc() {
    double cosine = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      cosine += double{values_[4 * terms_[0].row + i]} * values_[4 * terms_[1].row + i];
    }
    if (std::abs(cosine) < 1) {
      const double arc = host::acosDegrees(std::abs(cosine));
      for (Term& term : terms_) term.weight = host::sinCosDegrees(term.weight * arc).sin;
    }
    if (cosine < 0) terms_[1].weight = -terms_[1].weight;
  }

  std::span<const float> values_;
  std::size_t width_;
  std::array<Term, 4> terms_;
};

}  // namespace

std::vector<NodeState> animate(const Model& model, double seconds, const Playback& playback) {
  std::vector<NodeState> states;
  states.reserve(model.nodes.size());
  for (const Node& node : model.nodes) states.push_back({node.placement, node.weights});

  const std::vector<const Animation*> animations = chooseAnimations(model, playback.animation);
  double duration = 0;
  for (const Animation* animation : animations) duration = std::max(duration, animation->duration);
  if (playback.loop) seconds = looped(seconds, duration);

  for (const Animation* animation : animations) {
    for (const Channel& channel : animation->channels) {
      const Sample sample(channel, seconds);
      NodeState& state = states[channel.node];
      switch (channel.property) {
        case Property::Translation:
          state.placement.translation = sample.vector();
          break;
        case Property::Rotation:
          state.placement.rotation = sample.rotation();
          break;
        case Property::Scale:
          state.placement.scale = sample.vector();
          break;
        case Property::Weights:
          state.weights = sample.numbers();
          break;
      }
    }
  }
  return states;
}

}  // namespace farfield::mesh
