#pragma once

#include <filesystem>
#include <string>

#include "render/renderer.hpp"

namespace farfield::viewer {

/// A snapshot's effects remember no further back, which bounds the time that it takes to render.
inline constexpr double kSnapshotMemorySeconds = 4;

struct Snapshot {
  std::filesystem::path pictureFile;
  std::filesystem::path sceneFile;
  Image picture;
};

/// Writes STEM_N.png, and STEM_N.toml, which renders the same bits with no flags and is a probe.
Snapshot takeSnapshot(gl::Device& device, Scene scene, const Shot& shot,
                      const std::filesystem::path& folder, const std::string& stem);

}  // namespace farfield::viewer
