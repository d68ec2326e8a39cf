#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/draft.hpp"
#include "image/video.hpp"
#include "render/renderer.hpp"
#include "scene/clip.hpp"

namespace farfield {

/// Where a job's pictures go, and in what form. Those of a video wait as PNG files in a folder
/// beside it until it is whole, so that it too can be resumed.
class FrameFiles {
 public:
  /// Fails if the output's name does not suit the job, or cannot be written. Creates nothing.
  FrameFiles(std::string output, std::optional<FrameRange> frames);

  std::string nameOf(int frame) const;
  bool wantsLayers() const { return isExr_; }
  std::string encode(const Picture& picture) const;

  /// Whether the frame's file is there, whole, and of this size.
  bool has(int frame, Extent size) const;
  bool holds(int frame, const Picture& picture) const;

  std::optional<VideoFormat> video() const { return video_; }
  std::filesystem::path videoDraft() const { return folder() / draftName_; }
  /// Puts the draft in the output's place, and removes the frames and what killed runs left.
  void finishVideo() const;

 private:
  std::filesystem::path folder() const { return output_ + ".frames"; }

  std::string output_;
  std::optional<FrameRange> frames_;
  std::optional<FramePattern> pattern_;
  std::optional<VideoFormat> video_;
  bool isExr_ = false;
  /// Its own, as the encoder of a killed run may still be writing.
  std::string draftName_ = draftName();
};

}  // namespace farfield
