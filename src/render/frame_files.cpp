#include "render/frame_files.hpp"

#include <unistd.h>

#include <limits>

#include "core/files.hpp"
#include "core/names.hpp"
#include "image/exr.hpp"
#include "image/png.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

void checkWritable(const fs::path& file) {
  const SourceLocation where{file.string()};
  std::error_code error;
  if (fs::is_directory(file, error)) failAt(where, "cannot write: it is a folder");
  if (fs::is_other(file, error)) failAt(where, "cannot write: not a regular file");
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(folder, error)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || access(folder.c_str(), W_OK) != 0) {
    failAt(where, "cannot write: {} is not a writable folder", folder.string());
  }
}

}  // namespace

FrameFiles::FrameFiles(std::string output, std::optional<FrameRange> frames)
    : output_(std::move(output)), frames_(frames) {
  const std::string lower = lowerCase(output_);
  if (lower.ends_with(".mp4")) video_ = VideoFormat::Mp4;
  if (lower.ends_with(".gif")) video_ = VideoFormat::Gif;
  isExr_ = lower.ends_with(".exr");
  if (!video_ && !isExr_ && !lower.ends_with(".png")) {
    failAt({output_}, "the output must end in .png, .exr, .mp4 or .gif");
  }
  if (video_ && !frames) failAt({output_}, "a video needs --frames FIRST..LAST");
  if (video_) checkWritable(output_);
  if (frames && !video_) pattern_.emplace(output_);
  checkWritable(nameOf(frames ? frames->first : 0));
}

std::string FrameFiles::nameOf(int frame) const {
  if (video_) return folder() / fmt::format("{:08}.png", frame);
  return pattern_ ? pattern_->nameOf(frame) : output_;
}

std::string FrameFiles::encode(const Picture& picture) const {
  return isExr_ ? encodeExr(picture.layers.value()) : encodePng(picture.color);
}

bool FrameFiles::has(int frame, Extent size) const {
  const std::string file = nameOf(frame);
  try {
    return size == (isExr_ ? decodeExr(readFile(file), file)["Z"].size() : readPng(file).size());
  } catch (const Error&) {
    return false;
  }
}

bool FrameFiles::holds(int frame, const Picture& picture) const {
  // By pixels, as another machine's zlib may have written it.
  const std::string file = nameOf(frame);
  return isExr_ ? decodeExr(readFile(file), file) == decodeExr(encode(picture), file)
                : readPng(file) == picture.color;
}

void FrameFiles::finishVideo() const {
  std::error_code error;
  if (fs::is_symlink(output_, error)) {
    // What it stands for may be on another disk, where no rename reaches.
    writeFileAtomically(output_, readFile(videoDraft(), std::numeric_limits<std::size_t>::max()));
  } else {
    fs::rename(videoDraft(), output_, error);
    if (error) failAt({output_}, "cannot write: {}", error.message());
  }
  const FrameRange frames = frames_.value();
  for (int frame = frames.first; frame <= frames.last; ++frame) fs::remove(nameOf(frame), error);
  for (const fs::path& file : fs::directory_iterator(folder(), error)) {
    if (file.extension() == videoDraft().extension()) fs::remove(file, error);
  }
  fs::remove(folder(), error);
}

}  // namespace farfield
