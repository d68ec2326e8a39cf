#pragma once

#include <cstdint>

namespace farfield::gl {

/// What a device has done since it was opened.
struct Counters {
  /// Programs that were not in the device's own cache.
  std::int64_t compiles = 0;
  /// Those of them that the driver took as a binary from the disk cache.
  std::int64_t binariesLoaded = 0;
  /// Those that llvmpipe was made to compile on several threads.
  std::int64_t compiledSideBySide = 0;
  /// Buffers, textures, programs and timers.
  std::int64_t allocations = 0;
  std::int64_t releases = 0;
  std::int64_t bufferBytesUploaded = 0;
  std::int64_t textureBytesUploaded = 0;
  /// Each resumption counts again.
  std::int64_t dispatches = 0;
  std::int64_t timestamps = 0;
};

}  // namespace farfield::gl
