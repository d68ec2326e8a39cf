#include "render/render_job.hpp"

#include "core/files.hpp"
#include "gl/device.hpp"
#include "render/frame_writer.hpp"
#include "render/resume.hpp"
#include "scene/open_scene.hpp"
#include "scene/validate.hpp"

namespace farfield {
namespace {

constexpr Extent kDefaultSize{1280, 720};
/// Players take a shorter delay than 0.02 s to mean 0.1 s.
constexpr int kMaxGifFps = 50;

}  // namespace

void runRenderJob(const RenderJob& job, const RenderListener& listener) {
  const Scene scene = openScene(job.scene, job.size.value_or(kDefaultSize), job.camera);
  const double fps = job.fps.value_or(scene.render.fps);
  checkFps(fps);
  const FrameRange range = job.frames.value_or(FrameRange{});
  const double still = job.time.value_or(scene.render.time);
  const auto timeOf = [&](int frame) { return job.frames ? frame / fps : still; };
  for (const int end : {range.first, range.last}) validate(scene, timeOf(end));
  const Extent size = job.size.value_or(scene.render.size.value_or(kDefaultSize));
  const FrameFiles files(job.output, job.frames);
  if (files.video() == VideoFormat::Gif && fps > kMaxGifFps) {
    failAt({job.output}, "a GIF cannot play at more than {} frames a second; give a lower --fps",
           kMaxGifFps);
  }
  const std::vector<int> missing = framesToDraw(files, range, size, job.resume);

  std::optional<VideoEncoder> video;
  if (const auto format = files.video()) video.emplace(files.videoDraft(), *format, fps);
  int nextInVideo = range.first;
  const auto encodeUpTo = [&](int last) {
    while (video && nextInVideo <= last) video->add(readFile(files.nameOf(nextInVideo++)));
  };

  gl::Device device(job.device);
  Renderer renderer(device, job.renderer);
  const auto draw = [&](int frame) {
    return renderer.render(scene, {.size = size,
                                   .time = timeOf(frame),
                                   .fps = fps,
                                   .keepLayers = files.wantsLayers(),
                                   .onReplay = listener.onReplay});
  };

  for (const int kept : framesToCheck(range, missing)) {
    if (job.renderer.math == Math::Exact && !files.holds(kept, draw(kept))) {
      failAt({files.nameOf(kept)},
             "this frame is not what the scene gives now, so the clip would jump; render it again "
             "without --resume");
    }
  }

  FrameWriter writer(files, size, [&](int frame) {
    encodeUpTo(frame);
    if (!video) listener.onWritten(files.nameOf(frame));
  });
  std::int64_t done = 0;
  for (const int frame : missing) {
    writer.write(frame, draw(frame));
    listener.onFrame(++done, std::ssize(missing));
  }
  writer.finish();
  if (!video) return;
  encodeUpTo(range.last);
  video->finish();
  files.finishVideo();
  listener.onWritten(job.output);
}

}  // namespace farfield
