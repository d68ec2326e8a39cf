#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "core/child_process.hpp"

namespace farfield {

enum class VideoFormat { Mp4, Gif };

/// Turns PNG files into a video as they come, through ffmpeg.
class VideoEncoder {
 public:
  /// Fails if there is no ffmpeg on PATH. The file need not be writable before the first frame.
  VideoEncoder(const std::filesystem::path& file, VideoFormat format, double fps);
  /// Stops an encoder that has not finished, and removes its file. So does an interrupt.
  ~VideoEncoder();

  void add(std::string_view png) const;
  void finish();

 private:
  std::filesystem::path file_;
  OnInterrupt removal_{[this] { unlink(file_.c_str()); }};
  Descriptor input_;
  /// Until it has finished.
  std::optional<ChildProcess> ffmpeg_;
};

}  // namespace farfield
