#pragma once

#include <filesystem>
#include <optional>

#include "core/extent.hpp"
#include "core/vsync.hpp"
#include "gl/device_choice.hpp"
#include "shader/math_mode.hpp"

namespace farfield::viewer {

struct ViewerOptions {
  /// A scene or a model.
  std::filesystem::path file;
  /// One of its named cameras.
  std::string camera;
  /// Each is by default the scene's.
  std::optional<Extent> size;
  std::optional<double> time;
  std::optional<Vsync> vsync;
  bool play = false;
  /// In frames, all of which are then drawn whether or not anything changes.
  std::optional<int> quitAfter;
  /// For screenshots and traces; by default the file's folder.
  std::optional<std::filesystem::path> out;
  /// Written at the end.
  std::optional<std::filesystem::path> trace;
  Math math = Math::Exact;
  gl::DeviceChoice device;
};

/// Returns when the window is closed.
void runViewer(const ViewerOptions& options);

/// Presents frames that cost next to nothing, and prints how they were paced.
void runPresentStats(Extent size, Vsync vsync, int frames);

}  // namespace farfield::viewer
