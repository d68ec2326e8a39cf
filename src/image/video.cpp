#include "image/video.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <string>
#include <utility>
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

VideoEncoder::VideoEncoder(const std::filesystem::path& file, VideoFormat format, double fps) {
  std::vector<std::string> words = commandFor(file, format, fps);
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  // Unlike a pipe, a socket can be written without a signal when its reader has gone.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail("cannot start ffmpeg: {}", std::strerror(errno));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  const int error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  input_ = ends[1];
  if (error == 0) return;
  close(input_);
  fail("cannot start ffmpeg: {}; install it, or write numbered frames with -o 'clip/%04d.png'",
       std::strerror(error));
}

VideoEncoder::~VideoEncoder() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  wait();
}

void VideoEncoder::add(std::string_view png) const {
  while (!png.empty()) {
    const ssize_t sent = send(input_, png.data(), png.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) failOnEncoder();
    if (sent > 0) png.remove_prefix(static_cast<std::size_t>(sent));
  }
}

void VideoEncoder::finish() {
  if (!wait()) failOnEncoder();
}

bool VideoEncoder::wait() {
  close(input_);
  int status = -1;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return status == 0;
}

}  // namespace farfield
