#include "render/render_job.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <future>

#include "core/files.hpp"
#include "core/parallel.hpp"
#include "gl/device.hpp"
#include "render/frame_files.hpp"
#include "scene/open_scene.hpp"
#include "scene/validate.hpp"

namespace farfield {
namespace {

constexpr Extent kDefaultSize{1280, 720};
/// Players take a shorter delay than 0.02 s to mean 0.1 s.
constexpr int kMaxGifFps = 50;
/// Bounds the memory of pictures that wait to be encoded.
constexpr std::size_t kMaxWaitingPixels = std::size_t{1} << 26;

/// Encodes and writes frames on other threads, and hands them on in order.
class FrameWriter {
 public:
  using Done = std::function<void(int frame)>;

  FrameWriter(const FrameFiles& files, Extent size, Done onDone)
      : files_(files),
        onDone_(std::move(onDone)),
        maxWaiting_(std::clamp<std::size_t>(kMaxWaitingPixels / size.area(), 1, threadCount())) {}

  void write(int frame, Picture picture) {
    drainTo(maxWaiting_ - 1);
    waiting_.push_back(std::async(std::launch::async, [this, frame, kept = std::move(picture)] {
      writeFileAtomically(files_.nameOf(frame), files_.encode(kept));
      return frame;
    }));
  }

  void finish() { drainTo(0); }

 private:
  void drainTo(std::size_t count) {
    const auto isReady = [](const std::future<int>& work) {
      return work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    while (!waiting_.empty() && (waiting_.size() > count || isReady(waiting_.front()))) {
      onDone_(waiting_.front().get());
      waiting_.pop_front();
    }
  }

  const FrameFiles& files_;
  Done onDone_;
  std::size_t maxWaiting_;
  std::deque<std::future<int>> waiting_;
};

std::vector<int> framesToDraw(const FrameFiles& files, FrameRange range, Extent size, bool resume) {
  std::vector<char> present(static_cast<std::size_t>(range.last - range.first) + 1);
  if (resume) {
    forEachInParallel(present.size(), [&](std::size_t i) {
      present[i] = files.has(range.first + static_cast<int>(i), size) ? 1 : 0;
    });
  }
  std::vector<int> missing;
  for (int frame = range.first; frame <= range.last; ++frame) {
    if (present[frame - range.first] == 0) missing.push_back(frame);
  }
  return missing;
}

/// Both ends of each run of frames that are kept: everywhere that they meet new ones or another
/// part.
std::vector<int> framesToCheck(FrameRange range, std::span<const int> missing) {
  std::vector<int> ends;
  int first = range.first;
  const auto endRunAt = [&](int last) {
    if (first <= last) ends.push_back(first);
    if (first < last) ends.push_back(last);
    first = last + 2;
  };
  for (const int frame : missing) endRunAt(frame - 1);
  endRunAt(range.last);
  return ends;
}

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
