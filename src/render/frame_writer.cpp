#include "render/frame_writer.hpp"

#include <algorithm>
#include <chrono>

#include "core/files.hpp"
#include "core/parallel.hpp"

namespace farfield {

/// Bounds the memory of pictures that wait to be encoded.
constexpr std::size_t kMaxWaitingPixels = std::size_t{1} << 26;

FrameWriter::FrameWriter(const FrameFiles& files, Extent size, Done onDone)
    : files_(files),
      onDone_(std::move(onDone)),
      maxWaiting_(std::clamp<std::size_t>(kMaxWaitingPixels / size.area(), 1, threadCount())) {}

void FrameWriter::write(int frame, Picture picture) {
  drainTo(maxWaiting_ - 1);
  waiting_.push_back(std::async(std::launch::async, [this, frame, kept = std::move(picture)] {
    writeFileAtomically(files_.nameOf(frame), files_.encode(kept));
    return frame;
  }));
}

void FrameWriter::drainTo(std::size_t count) {
  const auto isReady = [](const std::future<int>& work) {
    return work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  while (!waiting_.empty() && (waiting_.size() > count || isReady(waiting_.front()))) {
    onDone_(waiting_.front().get());
    waiting_.pop_front();
  }
}

}  // namespace farfield
