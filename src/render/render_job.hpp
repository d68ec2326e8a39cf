#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/extent.hpp"
#include "gl/device_choice.hpp"
#include "scene/clip.hpp"
#include "shader/math_mode.hpp"

namespace farfield {

/// A scene file to turn into a PNG file, or into one for each frame of a clip.
struct RenderJob {
  std::filesystem::path scene;
  /// For a clip, a FramePattern.
  std::string output;
  /// By default the scene's, else 1280x720.
  std::optional<Extent> size;
  /// Of a single picture.
  double time = 0;
  std::optional<FrameRange> frames;
  double fps = 30;
  Math math = Math::Exact;
  gl::DeviceChoice device;
};

/// Reports mistakes in the job and the scene file before it opens a device.
void runRenderJob(const RenderJob& job, const std::function<void(const std::string&)>& onWritten);

}  // namespace farfield
