#include "scene/curve.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace farfield {
namespace {

double slopeBetween(const Key& from, const Key& to) {
  return (to.value - from.value) / (to.time - from.time);
}

/// The slope at a key between two segments, as a multiple of the slope of `own`. Their harmonic
/// mean is never twice as steep as either, and so no segment overshoots.
double relativeSlope(double own, double neighbour) {
  const double ratio = own / neighbour;
  return ratio > 0 ? 2 / (1 + ratio) : 0;
}

/// The same at the curve's first or last key, where it must join what the extension does next.
double relativeEndSlope(Extension extension, double own, double otherEnd) {
  if (extension == Extension::Loop) return relativeSlope(own, otherEnd);
  return extension == Extension::Continue ? 1 : 0;
}

/// Bends the progress `u` along a segment into a cubic that meets its neighbours smoothly.
double smoothProgress(const Curve& curve, std::size_t segment, double u) {
  const auto slope = [&](std::size_t i) { return slopeBetween(curve.keys[i], curve.keys[i + 1]); };
  const std::size_t last = curve.keys.size() - 2;
  const double own = slope(segment);
  const double start = segment > 0 ? relativeSlope(own, slope(segment - 1))
                                   : relativeEndSlope(curve.extension, own, slope(last));
  const double end = segment < last ? relativeSlope(own, slope(segment + 1))
                                    : relativeEndSlope(curve.extension, own, slope(0));
  return std::clamp(u + u * (1 - u) * ((start - 1) * (1 - u) - (end - 1) * u), 0.0, 1.0);
}

/// Brings a time outside the keys to the one that it repeats. fmod is exact, so nothing drifts.
double repeatedTime(const Curve& curve, double time) {
  const double first = curve.keys.front().time;
  const double span = curve.keys.back().time - first;
  const double period = curve.extension == Extension::Loop ? span : 2 * span;
  double phase = std::fmod(time - first, period);
  if (phase < 0) phase += period;
  return first + (phase > span ? period - phase : phase);
}

/// A curve's value: part of the way between two keys, or some way beyond one.
struct Piece {
  double from = 0;
  double to = from;
  double progress = 0;
  double beyond = 0;
};

Piece pieceAt(const Curve& curve, double time) {
  const auto& [keys, interpolation, extension] = curve;
  if (keys.size() < 2) return {keys.empty() ? 0 : keys.front().value};

  const bool repeats = extension == Extension::Loop || extension == Extension::PingPong;
  if (repeats && (time < keys.front().time || time >= keys.back().time)) {
    time = repeatedTime(curve, time);
  }

  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin() || next == keys.end()) {
    const bool before = next == keys.begin();
    const Key& end = before ? keys.front() : keys.back();
    if (extension != Extension::Continue || interpolation == Interpolation::Step)
      return {end.value};
    return {.from = end.value,
            .beyond = (time - end.time) * slopeBetween(before ? keys[1] : next[-2], end)};
  }

  const Key& from = next[-1];
  if (interpolation == Interpolation::Step) return {from.value};
  double progress = (time - from.time) / (next->time - from.time);
  if (interpolation == Interpolation::Smooth) {
    progress = smoothProgress(curve, next - keys.begin() - 1, progress);
  }
  return {from.value, next->value, progress};
}

}  // namespace

double Curve::at(double time) const {
  const Piece piece = pieceAt(*this, time);
  return std::lerp(piece.from, piece.to, piece.progress) + piece.beyond;
}

WidePoint Vector::wideAt(double time) const {
  if (isConstant()) return at(time);
  glm::dvec3 nearestKey;
  glm::dvec3 change;
  for (int axis = 0; const Number* number : {&x, &y, &z}) {
    const auto [from, to, progress, beyond] =
        number->isConstant() ? Piece{number->at(time)} : pieceAt(number->curve(), time);
    const bool isLate = progress > 0.5;
    nearestKey[axis] = isLate ? to : from;
    change[axis++] = (to - from) * (isLate ? progress - 1 : progress) + beyond;
  }
  return WidePoint::sum(nearestKey, change);
}

const Curve& Number::curve() const {
  static const Curve kNoKeys;
  return curve_ ? *curve_ : kNoKeys;
}

Number::Number(Curve curve) : curve_(std::make_shared<const Curve>(std::move(curve))) {
  const std::vector<Key>& keys = curve_->keys;
  if (keys.empty()) fail("a curve needs at least one key");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!std::isfinite(keys[i].time) || !std::isfinite(keys[i].value)) {
      fail("a curve's keys must be finite, but one is [{}, {}]", keys[i].time, keys[i].value);
    }
    if (i > 0 && keys[i].time <= keys[i - 1].time) {
      fail("a curve's keys must be in increasing order of time, but {} follows {}", keys[i].time,
           keys[i - 1].time);
    }
  }
}

}  // namespace farfield
