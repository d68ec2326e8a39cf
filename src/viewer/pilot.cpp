#include "viewer/pilot.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "core/host_math.hpp"
#include "scene/camera_rig.hpp"
#include "scene/frames.hpp"
#include "scene/traveller.hpp"

namespace farfield::viewer {
namespace {

/// A stride is never planned for less clearance, so a pilot who insists gets through a surface.
constexpr double kLeastClearance = 1e-5;
/// Beyond this many units, an f64 position is coarser than a picture can show.
constexpr double kFar = 1 << 30;

/// `axis` has length 1.
glm::dvec3 turned(const glm::dvec3& vector, const glm::dvec3& axis, double degrees) {
  const auto [sin, cos] = host::sinCosDegrees(degrees);
  return vector * cos + glm::cross(axis, vector) * sin + axis * glm::dot(axis, vector) * (1 - cos);
}

bool hasFrame(const Scene& scene, const std::string& name) {
  return std::ranges::count(scene.frames, name, &Frame::name) > 0;
}

std::string nameOf(const Scene& scene, int frame) {
  return frame == kWorldFrame ? "" : scene.frames[frame].name;
}

}  // namespace

Pilot::Pilot(const Scene& scene, const PosedScene& posed, double time)
    : frame_(scene.camera.frame), isCarried_(!scene.camera.parent.empty()) {
  const SceneLinks links = validate(scene, time);
  const Camera& camera = scene.camera;
  if (isCarried_) {
    position_ = camera.position.wideAt(time);
    forward_ = camera.lookAt.wideAt(time).from(position_);
    up_ = camera.up.at(time);
    unit_ = zoomAt(camera, time) / glm::length(posed.eyeFromNode[links.cameraParent].linear[0]);
  } else {
    const CameraPose pose =
        poseCamera(scene, posed.lens, links, framesAt(scene, links, time), time, {});
    const glm::dmat3 frameFromEye = glm::inverse(pose.eye.vantage.axes);
    frame_ = nameOf(scene, pose.eye.frame);
    position_ = pose.eye.vantage.eye;
    forward_ = frameFromEye * pose.forward;
    up_ = frameFromEye * pose.up;
    unit_ = glm::length(frameFromEye[0]);
  }
  if (!camera.node.empty()) modelLens_ = posed.lens;
  focus_ = glm::length(forward_) / unit_;
  forward_ = glm::normalize(forward_);
  up_ = glm::normalize(up_);
}

void Pilot::turn(const glm::dvec2& degrees) {
  constexpr double kMargin = 0.5;
  const double fromTop = host::acosDegrees(std::clamp(glm::dot(forward_, up_), -1.0, 1.0));
  const double pitch = fromTop - std::clamp(fromTop - degrees.y, kMargin, 180 - kMargin);
  forward_ = turned(forward_, facing(forward_, up_).right, pitch);
  forward_ = glm::normalize(turned(forward_, up_, -degrees.x));
}

void Pilot::orbit(const glm::dvec2& degrees) {
  const glm::dvec3 before = forward_;
  turn(degrees);
  position_ = position_ + (before - forward_) * (focus_ * unit_);
}

void Pilot::move(const glm::dvec3& step) {
  const Orientation axes = facing(forward_, up_);
  position_ = position_ + glm::dmat3(axes.right, axes.up, axes.forward) * (step * unit_);
}

void Pilot::approach(double factor) {
  const double left = std::max(focus_ * factor, kLeastClearance);
  move({0, 0, focus_ - left});
  focus_ = left;
  keepClear(left);
}

void Pilot::keepClear(double clearance) { near_ = std::max(clearance, kLeastClearance) / 8; }

void Pilot::changeFrame(const Scene& scene, double time) {
  if (isCarried_) return;
  const Eye eye{frameNamed(scene, frame_), {position_, glm::dmat3(1 / unit_)}};
  const auto change = nearerFrame(scene, validate(scene, time), eye);
  if (!change) return;
  const glm::dmat3 frameFromEye = glm::inverse(change->vantage.axes);
  frame_ = nameOf(scene, change->frame);
  position_ = change->vantage.eye;
  forward_ = glm::normalize(frameFromEye * forward_);
  up_ = glm::normalize(frameFromEye * up_);
  unit_ = glm::length(frameFromEye[0]);
}

bool Pilot::fits(const Scene& scene) const {
  return isCarried_ != scene.camera.parent.empty() && (frame_.empty() || hasFrame(scene, frame_));
}

void Pilot::applyTo(Scene& scene) const {
  Camera& camera = scene.camera;
  camera.waypoints.clear();
  camera.node.clear();
  camera.name.clear();
  if (modelLens_) {
    camera.projection = modelLens_->projection;
    camera.fov = modelLens_->fov;
    camera.height = modelLens_->height;
    camera.near = modelLens_->near;
  }
  camera.frame = frame_;
  glm::dvec3 position = position_.coarse;
  double focus = focus_ * unit_;
  const bool needsFrame = std::abs(unit_ - 1) > 1e-12 || glm::length(position) > kFar;
  if (needsFrame && !isCarried_) {
    for (camera.frame = "eye"; hasFrame(scene, camera.frame);) camera.frame += '_';
    scene.frames.push_back(
        {.name = camera.frame, .parent = frame_, .offset = position, .scale = unit_});
    if (Number& floor = scene.fog.floor; floor.isConstant()) {
      floor = (floor.at(0) - position.y) / unit_;
    }
    position = position_.fine / unit_;
    focus = focus_;
  }
  camera.position = position;
  // A point too close would be rounded into another direction.
  camera.lookAt = position + forward_ * std::max(focus, glm::length(position) / (1 << 24));
  camera.up = up_;
  if (camera.near.isConstant() && near_ < camera.near.at(0)) camera.near = near_;
}

double strideFor(double clearance, double pace, double seconds) {
  constexpr double kMostOfTheWay = 0.8;
  return std::max(clearance, kLeastClearance) * std::min(pace * seconds, kMostOfTheWay);
}

}  // namespace farfield::viewer
