#include "scene/camera_rig.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "core/host_math.hpp"
#include "field/dive.hpp"
#include "scene/frames.hpp"
#include "space/orientation.hpp"
#include "space/rotation.hpp"

namespace farfield {
namespace {

/// The camera in one frame's own terms.
struct Placed {
  int frame = kWorldFrame;
  WidePoint position;
  glm::dvec3 forward{0};
  glm::dvec3 up{0};
  /// How long the eye's unit is.
  double unit = 1;
};

glm::dquat turnOf(const glm::dvec3& forward, const glm::dvec3& up) {
  const Orientation axes = facing(forward, up);
  return glm::quat_cast(glm::dmat3(axes.right, axes.up, -axes.forward));
}

class Rig {
 public:
  Rig(const Scene& scene, const Camera& camera, const SceneLinks& links,
      std::span<const FrameLink> frames, double time, const Motion& motion)
      : scene_(scene),
        camera_(camera),
        links_(links),
        frames_(frames),
        time_(time),
        motion_(motion) {}

  CameraPose pose() const {
    const Placed placed = camera_.waypoints.empty() ? carried() : travelling();
    glm::dmat3 turn(1);
    if (placed.frame != links_.cameraFrame) {
      turn = glm::transpose(rotationOf(seenFrom(placed, links_.cameraFrame).axes));
    }
    return {motion_.eye.value_or(Eye{placed.frame, {placed.position, turn / placed.unit}}),
            turn * placed.forward, turn * placed.up};
  }

 private:
  Vantage seenFrom(const Placed& placed, int frame) const {
    return FrameTree(frames_, links_.frameOrder, {placed.frame, {placed.position}})[frame];
  }

  /// By its frame, its parent or the sponge that it dives into.
  Placed carried() const {
    Placed placed{links_.cameraFrame, camera_.position.wideAt(time_)};
    placed.forward = camera_.lookAt.wideAt(time_).from(placed.position);
    placed.up = camera_.up.at(time_);
    if (std::isinf(glm::length(placed.forward))) {
      failAt(camera_.origin,
             "at {} s the camera is more than 1e154 from the point that it looks at", time_);
    }
    if (!std::isnormal(glm::length(placed.forward))) {
      failAt(camera_.origin, "at {} s the camera is at the point that it looks at", time_);
    }
    if (camera_.dive) {
      placed.unit = 1 / zoomAt(camera_, time_);
      placed.position = WidePoint::sum(targetOf(parseDivePath(camera_.dive->path).value()),
                                       placed.position.coarse * placed.unit);
    }
    if (links_.cameraParent == SceneLinks::kNone) return placed;
    const auto [frame, carry] =
        placementInFrame(scene_, links_, links_.cameraParent, time_, motion_);
    return {frame, carry(placed.position), carry.linear * placed.forward, carry.linear * placed.up,
            placed.unit};
  }

  Placed at(std::size_t index) const {
    const Waypoint& waypoint = camera_.waypoints[index];
    return {links_.waypointFrames[index], waypoint.position, waypoint.lookAt - waypoint.position,
            waypoint.up};
  }

  Placed travelling() const {
    const std::vector<Waypoint>& waypoints = camera_.waypoints;
    const auto next = std::ranges::upper_bound(waypoints, time_, {}, &Waypoint::time);
    if (next == waypoints.begin()) return at(0);
    const auto index = static_cast<std::size_t>(next - waypoints.begin()) - 1;
    if (next == waypoints.end()) return at(index);
    const Waypoint& last = waypoints[index];
    const double progress = Curve{{{last.time, 0}, {next->time, 1}}, last.interpolation}.at(time_);
    if (progress == 0) return at(index);

    // Measured from the end that it is nearer to, the camera is precise at both.
    const auto [leaving, share] = between(at(index), at(index + 1), progress);
    return share <= 0.5 ? leaving : between(at(index + 1), at(index), 1 - progress).first;
  }

  /// The distance to the point looked at changes by equal factors in equal times, and that point
  /// moves in step with it, as in a zoom. Also gives the share of the way that it has come.
  std::pair<Placed, double> between(const Placed& home, const Placed& away, double progress) const {
    const Vantage other = seenFrom(home, away.frame);
    const glm::dvec3 forward = other.axes * away.forward;
    const double ratio = glm::length(forward) / glm::length(home.forward);
    if (!std::isnormal(ratio)) {
      failAt(camera_.origin, "at {} s the waypoints' scales are too far apart", time_);
    }
    const double growth = host::pow(ratio, progress);
    constexpr double kSameScale = 1e-6;
    const double share = std::abs(ratio - 1) < kSameScale ? progress : (growth - 1) / (ratio - 1);

    const glm::dquat turn =
        blend(turnOf(home.forward, home.up), turnOf(forward, other.axes * away.up), progress);
    const glm::dvec3 ahead = turn * glm::dvec3(0, 0, -growth * glm::length(home.forward));
    const glm::dvec3 targetMove = share * (other(away.position) + (forward - home.forward));
    return {{home.frame, home.position + (targetMove + (home.forward - ahead)), ahead,
             turn * glm::dvec3(0, 1, 0), host::pow(glm::length(other.axes[0]), progress)},
            share};
  }

  const Scene& scene_;
  const Camera& camera_;
  const SceneLinks& links_;
  std::span<const FrameLink> frames_;
  double time_;
  const Motion& motion_;
};

}  // namespace

CameraPose poseCamera(const Scene& scene, const Camera& camera, const SceneLinks& links,
                      std::span<const FrameLink> frames, double time, const Motion& motion) {
  return Rig(scene, camera, links, frames, time, motion).pose();
}

double zoomAt(const Camera& camera, double time) {
  constexpr double kOutOfSight = 150;
  return camera.dive ? host::pow(3, std::min(camera.dive->level.at(time), kOutOfSight)) : 1;
}

}  // namespace farfield
