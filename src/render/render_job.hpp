#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/extent.hpp"
#include "gl/device_choice.hpp"
#include "render/renderer.hpp"
#include "scene/clip.hpp"

namespace farfield {

/// A scene file to turn into a picture, one for each frame of a clip, or a video.
struct RenderJob {
  std::filesystem::path scene;
  /// Ends in .png, .exr, .mp4 or .gif. For a clip of pictures, a FramePattern.
  std::string output;
  /// By default the scene's, else 1280x720.
  std::optional<Extent> size;
  /// Of a single picture; by default the scene's.
  std::optional<double> time;
  std::optional<FrameRange> frames;
  /// By default the scene's.
  std::optional<double> fps;
  /// Keeps the frames that are already there.
  bool resume = false;
  RendererOptions renderer;
  gl::DeviceChoice device;
  /// One of the scene's `[cameras]`, or of the model's.
  std::string camera;
};

/// Each is called on the job's own thread.
struct RenderListener {
  using Count = std::function<void(std::int64_t done, std::int64_t total)>;

  std::function<void(const std::string& file)> onWritten = [](const std::string&) {};
  /// Of the frames that are drawn only for their history.
  Count onReplay = [](std::int64_t, std::int64_t) {};
  /// Of the frames that were missing.
  Count onFrame = [](std::int64_t, std::int64_t) {};
};

/// Reports mistakes in the job and the scene file before it opens a device.
void runRenderJob(const RenderJob& job, const RenderListener& listener = {});

}  // namespace farfield
