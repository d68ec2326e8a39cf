#include "image/video.hpp"

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace farfield {
namespace {

std::vector<std::string> commandFor(const std::filesystem::path& file, VideoFormat format,
                                    double fps) {
  std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-xerror", "-y"};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({"-f", "image2pipe", "-codec", "png", "-framerate", fmt::format("{}", fps), "-i", "pipe:0"});
  if (format == VideoFormat::Mp4) {
    // Players want even sides, colour at half resolution, and to be told what the colours mean.
    add({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"});
    add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
    add({"-codec", "libx264", "-crf", "16", "-movflags", "+faststart", "-f", "mp4"});
  } else {
    add({"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer", "-f", "gif"});
  }
  // Whatever the name is, ffmpeg can then take it for neither an option nor a protocol.
  add({"file:" + std::filesystem::absolute(file).string()});
  return words;
}

[[noreturn]] void failOnEncoder() { fail("ffmpeg could not encode the clip"); }

}  // namespace

VideoEncoder::VideoEncoder(const std::filesystem::path& file, VideoFormat format, double fps)
    : file_(file) {
  // Unlike a pipe, a socket can be written without a signal when its reader has gone.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail("cannot start ffmpeg: {}", std::strerror(errno));
  }
  const Descriptor theirs(ends[0]);
  input_ = Descriptor(ends[1]);
  try {
    ffmpeg_.emplace(commandFor(file, format, fps), Streams{.input = theirs.number()});
  } catch (const Error& error) {
    fail("{}; install it, or write numbered frames with -o 'clip/%04d.png'", error.what());
  }
}

VideoEncoder::~VideoEncoder() {
  if (!ffmpeg_) return;
  ffmpeg_.reset();
  unlink(file_.c_str());
}

void VideoEncoder::add(std::string_view png) const {
  while (!png.empty()) {
    const ssize_t sent = send(input_.number(), png.data(), png.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) failOnEncoder();
    if (sent > 0) png.remove_prefix(static_cast<std::size_t>(sent));
  }
}

void VideoEncoder::finish() {
  input_ = Descriptor();
  if (ffmpeg_.value().wait() != 0) failOnEncoder();
  // A full disk may show only now, and the frames are about to be deleted.
  if (fsync(Descriptor(open(file_.c_str(), O_RDONLY | O_CLOEXEC)).number()) != 0) {
    failAt({file_.string()}, "cannot write: {}", std::strerror(errno));
  }
  ffmpeg_.reset();
}

}  // namespace farfield
