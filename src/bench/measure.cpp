#include "bench/measure.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "bench/baseline.hpp"

namespace farfield::bench {
namespace {

constexpr double kMidway = 0.5;

/// The mean over a second's frames. Each counts by its best round, since warming up and the
/// machine's other work only ever add.
double millisecondsOf(gl::Device& device, int frames, const std::function<void(double)>& draw) {
  // A GPU that has waited for a compiler takes this long to raise its clock.
  constexpr double kLeastMilliseconds = 400;
  std::vector<double> best(frames, HUGE_VAL);
  double afterFirstRound = 0;
  for (int index = 0; index < 2 * frames || afterFirstRound < kLeastMilliseconds; ++index) {
    const int frame = index % frames;
    const auto start = std::chrono::steady_clock::now();
    draw((frame + 0.5) / frames);
    device.finish();
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    best[frame] = std::min(best[frame], spent.count());
    if (index >= frames) afterFirstRound += spent.count();
  }
  return std::accumulate(best.begin(), best.end(), 0.0) / frames;
}

/// From a small picture, since reading every pass back is slow.
void countWork(Renderer& renderer, const Scene& scene, Extent size, Measurement& result) {
  constexpr int kWidest = 1024;
  const int shrink = (size.width + kWidest - 1) / kWidest;
  const Extent small{size.width / shrink, std::max(size.height / shrink, 1)};
  const double scale = static_cast<double>(size.area()) / static_cast<double>(small.area());
  const Shot shot{.size = small, .time = kMidway, .capturePasses = true};
  for (const PassOutput& output : renderer.render(scene, shot).passes) {
    result.megabytes += scale * static_cast<double>(output.texels.bytes.size()) / 1e6;
  }
  // Only this view keeps the count of steps.
  Scene inspected = scene;
  inspected.render.view = View::Steps;
  for (const PassOutput& output : renderer.render(inspected, shot).passes) {
    if (output.resource != "hits") continue;
    const std::vector<std::byte>& bytes = output.texels.bytes;
    std::vector<glm::vec4> hits(output.texels.size.area());
    std::memcpy(hits.data(), bytes.data(), bytes.size());
    for (const glm::vec4& hit : hits) result.stepsPerRay += hit.z;
    result.stepsPerRay /= static_cast<double>(hits.size());
  }
}

Quality judge(gl::Device& device, Renderer& renderer, const Workload& workload, Extent size) {
  const Picture ours = renderer.render(workload.scene, {.size = size, .time = kMidway});
  Baseline baseline(device, workload, size, {});
  baseline.draw(kMidway);
  const Image theirs = baseline.read();
  const Image reference = drawReference(device, workload, size, kMidway);

  Quality quality{.psnr = psnr(ours.color, reference),
                  .baselinePsnr = psnr(theirs, reference),
                  .sheet = Image({3 * size.width, size.height})};
  const double near = workload.scene.camera.near.at(kMidway);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgba8 their = theirs.at(x, y);
      const Rgba8 best = reference.at(x, y);
      const int depth = Baseline::depthCode(near / ours.depth.at(x, y));
      if (depth > their.a + 1) ++quality.furtherShare;
      if (depth > std::max(their.a, best.a) + 1) ++quality.lostShare;
      quality.sheet.at(x, y) = ours.color.at(x, y);
      quality.sheet.at(x + size.width, y) = {their.r, their.g, their.b};
      quality.sheet.at(x + 2 * size.width, y) = {best.r, best.g, best.b};
    }
  }
  quality.furtherShare /= static_cast<double>(size.area());
  quality.lostShare /= static_cast<double>(size.area());
  return quality;
}

}  // namespace

Measurement measure(gl::Device& device, const Workload& workload, const Settings& settings) {
  const auto timeWith = [&](Renderer& renderer) {
    return millisecondsOf(device, settings.frames, [&](double time) {
      renderer.advance(workload.scene, {.size = settings.size, .time = time}, 1.0 / 60);
    });
  };
  Measurement result{.name = workload.name};
  Renderer exact(device);
  result.exact = timeWith(exact);
  const Shot timed{.size = settings.size, .time = kMidway, .timePasses = true};
  result.passes = exact.advance(workload.scene, timed, 1.0 / 60).report.times;
  countWork(exact, workload.scene, settings.size, result);
  Renderer native(device, {.math = Math::Native});
  result.native = timeWith(native);
  if (!workload.subject || !Baseline::canRun(device, workload)) return result;

  Baseline baseline(device, workload, settings.size, {});
  result.baseline =
      millisecondsOf(device, settings.frames, [&](double time) { baseline.draw(time); });
  if (settings.checkSize) result.quality = judge(device, exact, workload, *settings.checkSize);
  return result;
}

double psnr(const Image& image, const Image& reference) {
  double squares = 0;
  for (std::size_t index = 0; index < image.pixels().size(); ++index) {
    const Rgba8 a = image.pixels()[index];
    const Rgba8 b = reference.pixels()[index];
    const glm::dvec3 error(a.r - b.r, a.g - b.g, a.b - b.b);
    squares += glm::dot(error, error);
  }
  return 10 * std::log10(255.0 * 255.0 * 3 * static_cast<double>(image.pixels().size()) / squares);
}

}  // namespace farfield::bench
