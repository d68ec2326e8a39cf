#include <fmt/core.h>

#include <chrono>

#include "gl/window.hpp"
#include "viewer/pacing.hpp"
#include "viewer/viewer.hpp"

namespace farfield::viewer {

void runPresentStats(Extent size, Vsync vsync, int frames) {
  constexpr int kWarmUpFrames = 10;
  gl::Window window({.title = "present_stats", .size = size, .resizable = false});
  const std::string mode = describeVsync(vsync, window.setVsync(vsync));
  gl::Texture2D gray(window.device(), "gray", Format::RGBA8UI, {1, 1});
  gray.fill(std::byte{64});

  std::vector<Pace> paces;
  for (int frame = -kWarmUpFrames; frame < frames; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    window.stretch(gray);
    const double wait = window.present().wait;
    const std::chrono::duration<double, std::milli> all = std::chrono::steady_clock::now() - start;
    if (frame >= 0) paces.push_back({all.count() - wait, wait});
  }
  const gl::Monitor monitor = window.monitor();
  fmt::print("monitor: {}, {}\ndriver: {}\n{}\n{} frames\n{}",
             monitor.name.empty() ? "unknown" : monitor.name,
             monitor.hertz > 0 ? fmt::format("{} Hz", monitor.hertz) : "rate unknown",
             window.device().driver().description(), mode, frames,
             tabulatePaces(paces, monitor.hertz));
}

}  // namespace farfield::viewer
