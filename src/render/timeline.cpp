#include "render/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace farfield {
namespace {

bool jumps(const Vector& vector, double from, double to) {
  return std::ranges::any_of(std::array{&vector.x, &vector.y, &vector.z}, [&](const Number* part) {
    return part->curve().interpolation == Interpolation::Step && part->at(from) != part->at(to);
  });
}

[[noreturn]] void failOnLength(const Scene& scene, double time) {
  failAt(scene.render.origin,
         "the picture at {} s depends on more than {} earlier frames; limit that with 'memory' in "
         "[render], or with the camera's 'cuts'",
         time, kMaxReplayedFrames);
}

}  // namespace

bool cutsBetween(const Camera& camera, double from, double to) {
  const auto leaps = [&](const Waypoint& last, const Waypoint& next) {
    return last.interpolation == Interpolation::Step && from < next.time && next.time <= to;
  };
  if (std::ranges::adjacent_find(camera.waypoints, leaps) != camera.waypoints.end()) return true;
  return jumps(camera.position, from, to) || jumps(camera.lookAt, from, to) ||
         std::ranges::any_of(camera.cuts, [&](double cut) { return from < cut && cut <= to; });
}

std::vector<double> spansAt(const RenderSettings& settings, double time) {
  if (settings.memory == 0) return {0};
  const double span = std::floor(time / settings.memory);
  if (span - 1 == span) return {span};
  return {span, span - 1};
}

std::optional<Replay> planReplay(const Scene& scene, std::span<const PosedEffect> effects,
                                 double time, double fps, std::optional<std::int64_t> lastDrawn) {
  std::vector<PosedEffect> keepers;
  std::ranges::copy_if(effects, std::back_inserter(keepers), &PosedEffect::keepsHistory);
  const auto remembersAt = [&](double when) {
    return std::ranges::any_of(keepers, [&](const auto& each) { return each.isOnAt(when); });
  };
  if (time < 0 || !remembersAt(time)) return std::nullopt;
  if (time * fps > 0x1p52) failOnLength(scene, time);

  const auto timeOf = [&](std::int64_t frame) { return static_cast<double>(frame) / fps; };
  Replay replay{.end = std::llround(time * fps)};
  if (timeOf(replay.end) < time) ++replay.end;
  replay.isFrame = timeOf(replay.end) == time;
  replay.step = replay.isFrame ? 1 / fps : time - timeOf(replay.end - 1);

  const double shownSpan = spansAt(scene.render, time).back();
  double later = time;
  for (replay.first = replay.end; replay.first > 0; --replay.first) {
    const double earlier = timeOf(replay.first - 1);
    if (!remembersAt(earlier) || cutsBetween(scene.camera, earlier, later) ||
        spansAt(scene.render, earlier).front() < shownSpan) {
      break;
    }
    replay.continues = lastDrawn == replay.first - 1;
    if (replay.continues) break;
    if (replay.end - replay.first == kMaxReplayedFrames) failOnLength(scene, time);
    later = earlier;
  }
  return replay;
}

}  // namespace farfield
