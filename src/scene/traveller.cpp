#include "scene/traveller.hpp"

#include <glm/geometric.hpp>

#include <cmath>

#include "scene/camera_rig.hpp"
#include "scene/frames.hpp"

namespace farfield {
namespace {

constexpr double kAtHome = 1 << 20;
constexpr double kRounding = 1e-12;

/// For the world and then each frame, the highest frame that it is fixed to.
std::vector<int> rigidRootsOf(const Scene& scene, const SceneLinks& links) {
  std::vector<int> roots(scene.frames.size() + 1, kWorldFrame);
  for (const int frame : links.frameOrder) {
    roots[frame + 1] = isFixed(scene.frames[frame]) ? roots[links.frameParents[frame] + 1] : frame;
  }
  return roots;
}

}  // namespace

std::optional<Eye> nearerFrame(const Scene& scene, const SceneLinks& links, const Eye& eye,
                               bool sameUnits) {
  const double strayed = glm::length(eye.vantage({}));
  if (strayed <= kAtHome || scene.frames.empty()) return std::nullopt;
  const FrameTree frames(framesAt(scene, links, 0), links.frameOrder, eye);
  const std::vector<int> roots = rigidRootsOf(scene, links);
  const double unit = glm::length(eye.vantage.axes[0]);

  std::optional<Eye> best;
  double nearest = strayed / 2;
  for (int frame = kWorldFrame; frame < std::ssize(scene.frames); ++frame) {
    const Vantage& vantage = frames[frame];
    const double distance = glm::length(vantage({}));
    const bool fits = !sameUnits || std::abs(glm::length(vantage.axes[0]) / unit - 1) < kRounding;
    if (distance < nearest && fits && roots[frame + 1] == roots[eye.frame + 1]) {
      nearest = distance;
      best = {frame, vantage};
    }
  }
  return best;
}

Traveller::Traveller(const Scene& scene, double time) {
  const SceneLinks links = validate(scene, time);
  eye_ = poseCamera(scene, scene.camera, links, framesAt(scene, links, time), time, {}).eye;
}

void Traveller::move(const Scene& scene, const glm::dvec3& step) {
  const SceneLinks links = validate(scene);
  checkFrame(scene, eye_.frame);
  if (!std::isfinite(glm::length(step))) fail("a traveller's step must be finite");
  eye_.vantage.eye = eye_.vantage.eye + glm::inverse(eye_.vantage.axes) * step;
  eye_ = nearerFrame(scene, links, eye_).value_or(eye_);
}

}  // namespace farfield
