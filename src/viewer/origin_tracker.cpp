#include "viewer/origin_tracker.hpp"

#include <glm/geometric.hpp>

#include "scene/camera_rig.hpp"
#include "scene/frames.hpp"

namespace farfield::viewer {

void OriginTracker::follow(const Scene& scene, const Scene& shown, const PosedScene& posed,
                           double time, const Motion& motion) {
  const SceneLinks links = validate(shown, time);
  const std::vector<FrameLink> frames = framesAt(shown, links, time);
  const Eye eye = poseCamera(shown, posed.lens, links, frames, time, motion).eye;
  Location camera{eye.frame, eye.vantage.eye};
  if (camera.frame >= std::ssize(scene.frames)) {
    const FrameLink& added = frames[camera.frame];
    camera = {added.parent, added.parentFromFrame(camera.position)};
  }
  Location anchor = camera;
  if (links.anchor != SceneLinks::kNone) {
    const auto [frame, placement] = placementInFrame(shown, links, links.anchor, time, motion);
    anchor = {frame, placement.translation};
  }

  const double threshold = scene.simulation.rebaseDistance;
  if (!simulation_ || simulation_->scene().frames != scene.frames ||
      simulation_->scene().simulation.rebaseDistance != threshold) {
    simulation_.emplace(Scene{.frames = scene.frames, .simulation = {.rebaseDistance = threshold}});
    simulation_->follow(anchor);
  }
  const std::int64_t before = simulation_->rebases();
  simulation_->follow(anchor);
  if (simulation_->rebases() != before) {
    rebasedAt_ = std::chrono::steady_clock::now();
    ++last_.rebases;
  }

  const auto nameOf = [&](int frame) {
    return frame == kWorldFrame ? "the world" : scene.frames[frame].name;
  };
  const Location& origin = simulation_->origin();
  last_ = {.frame = nameOf(camera.frame),
           .position = camera.position.coarse,
           .originFrame = nameOf(origin.frame),
           .origin = origin.position.coarse,
           .rebases = last_.rebases};
  for (int frame = camera.frame; frame != kWorldFrame; frame = links.frameParents[frame]) {
    ++last_.depth;
  }
  const FrameTree tree(frames, links.frameOrder, anchor.asEye());
  const double strayed = glm::length(tree[origin.frame](origin.position));
  if (threshold > 0) last_.toNextRebase = threshold - strayed;
}

Whereabouts OriginTracker::whereabouts() const {
  Whereabouts now = last_;
  if (rebasedAt_) {
    const std::chrono::duration<double> since = std::chrono::steady_clock::now() - *rebasedAt_;
    now.secondsSinceRebase = since.count();
  }
  return now;
}

}  // namespace farfield::viewer
