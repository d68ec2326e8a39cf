#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

namespace farfield {

enum class VideoFormat { Mp4, Gif };

/// Turns PNG files into a video as they come, through ffmpeg.
class VideoEncoder {
 public:
  /// Fails if there is no ffmpeg on PATH. The file need not be writable before the first frame.
  VideoEncoder(const std::filesystem::path& file, VideoFormat format, double fps);
  /// Stops an encoder that has not finished.
  ~VideoEncoder();
  VideoEncoder(const VideoEncoder&) = delete;
  VideoEncoder& operator=(const VideoEncoder&) = delete;

  void add(std::string_view png) const;
  void finish();

 private:
  /// Whether it ended well.
  bool wait();

  pid_t process_ = 0;
  int input_ = -1;
};

}  // namespace farfield
