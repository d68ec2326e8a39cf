#include "bench/baseline.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "core/host_math.hpp"
#include "space/orientation.hpp"

namespace farfield::bench {
namespace {

struct ShotBlock {
  glm::vec3 eye{0};
  float pixelSpread = 0;
  glm::vec3 right{0};
  float near = 0;
  glm::vec3 up{0};
  float morph = 0;
  glm::vec3 forward{0};
  float penumbra = 0;
  glm::vec3 toSun{0};
  float stepFactor = 0;
  glm::vec3 sunColor{0};
  int steps = 0;
  glm::vec3 skyColor{0};
  int shadowSteps = 0;
};

constexpr std::size_t kMostBalls = 1000;

}  // namespace

bool Baseline::canRun(gl::Device& device, const Workload& workload) {
  constexpr std::size_t kMostIterations = 65535;
  constexpr Effort kUsual;
  return !device.traits().limitsLoops ||
         workload.subject->balls.size() * (kUsual.steps + kUsual.shadowSteps) < kMostIterations;
}

Baseline::Baseline(gl::Device& device, const Workload& workload, Extent size, const Effort& effort)
    : device_(device),
      workload_(workload),
      effort_(effort),
      program_(device.program({.file = "tests/bench/baseline.comp",
                               .generated = {{"generated/Subject.glsl", workload.subject->glsl}}},
                              Math::Native)),
      shot_(device, "shot", sizeof(ShotBlock)),
      balls_(device, "balls", kMostBalls * sizeof(glm::vec4)),
      picture_(device, "baseline", Format::RGBA8UI, size) {
  if (!workload.subject->balls.empty()) balls_.upload(gl::bytesOf(workload.subject->balls));
}

void Baseline::draw(double time) {
  const Camera& camera = workload_.scene.camera;
  const Sun& sun = workload_.scene.sun;
  const Orientation axes = facing(camera.lookAt.at(time) - camera.position.at(time));
  const double spread = 2 * host::tanDegrees(camera.fov.at(time) / 2) / picture_.size().height;
  shot_.upload(gl::bytesOf(
      ShotBlock{.eye = camera.position.at(time),
                .pixelSpread = static_cast<float>(spread),
                .right = axes.right,
                .near = static_cast<float>(camera.near.at(time)),
                .up = axes.up,
                .morph = static_cast<float>(workload_.subject->morph.at(time)),
                .forward = axes.forward,
                .penumbra = static_cast<float>(host::tanDegrees(sun.shadowSoftness.at(time))),
                .toSun = glm::normalize(sun.direction.at(time)),
                .stepFactor = effort_.stepFactor,
                .sunColor = sun.color.at(time) * sun.intensity.at(time),
                .steps = effort_.steps,
                .skyColor = kSkyColor,
                .shadowSteps = effort_.shadowSteps}));
  device_.dispatch(program_, {{"Shot", shot_}, {"Balls", balls_}, {"picture", picture_}},
                   picture_.size());
}

int Baseline::depthCode(double metres) {
  return static_cast<int>(std::clamp(128 + 8 * std::log2(metres), 0.0, 255.0));
}

Image drawReference(gl::Device& device, const Workload& workload, Extent size, double time) {
  constexpr int kSide = 4;
  Baseline fine(device, workload, {size.width * kSide, size.height * kSide},
                {.stepFactor = 0.3F, .steps = 2048, .shadowSteps = 1024});
  fine.draw(time);
  const Image samples = fine.read();
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      glm::ivec3 sum(kSide * kSide / 2);
      std::uint8_t furthest = 0;
      for (int index = 0; index < kSide * kSide; ++index) {
        const glm::ivec2 place(index % kSide, index / kSide);
        const Rgba8 sample = samples.at(x * kSide + place.x, y * kSide + place.y);
        sum += glm::ivec3(sample.r, sample.g, sample.b);
        if (glm::clamp(place, 1, kSide - 2) == place) furthest = std::max(furthest, sample.a);
      }
      const glm::vec<3, std::uint8_t> mean(sum / (kSide * kSide));
      image.at(x, y) = {mean.r, mean.g, mean.b, furthest};
    }
  }
  return image;
}

}  // namespace farfield::bench
