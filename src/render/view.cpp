#include "render/view.hpp"

#include <algorithm>

#include "core/host_math.hpp"

namespace farfield {

Extent supersampledSize(Extent picture, const RenderSettings& settings) {
  if (std::min(picture.width, picture.height) < 1) {
    fail("a picture of {}x{} has no pixels", picture.width, picture.height);
  }
  const int factor = settings.supersample;
  if (std::max(picture.width, picture.height) > kMaxPictureSide / factor ||
      picture.area() * factor * factor > kMaxSamples) {
    failAt(settings.origin,
           "{}x{} with supersample = {} is too large; the limits are {} samples along a side and "
           "{} in all",
           picture.width, picture.height, factor, kMaxPictureSide, kMaxSamples);
  }
  return {picture.width * factor, picture.height * factor};
}

ViewBlock viewOf(const Scene& scene, const PosedScene& posed, double time, Extent picture) {
  const Camera& camera = posed.lens;
  const Extent fine = supersampledSize(picture, scene.render);
  const int downscale = scene.render.downscale;
  const glm::dvec2 rays = glm::dvec2(fine.width, fine.height) / static_cast<double>(downscale);
  const bool perspective = camera.projection == Projection::Perspective;
  const double spread = perspective ? 2 * host::tanDegrees(camera.fov.at(time) / 2) : 0;
  const double height = perspective ? 0 : camera.height.at(time);
  return {.right = posed.camera.right,
          .near = static_cast<float>(camera.near.at(time)),
          .up = posed.camera.up,
          .pixelSpread = static_cast<float>(spread / rays.y),
          .forward = posed.camera.forward,
          .pixelSize = static_cast<float>(height / rays.y),
          .worldFromEye = glm::mat3x4(glm::mat3(posed.worldFromEye)),
          .center = rays / 2.0,
          .size = {(fine.width + downscale - 1) / downscale,
                   (fine.height + downscale - 1) / downscale}};
}

}  // namespace farfield
