#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/workloads.hpp"
#include "render/renderer.hpp"

namespace farfield::bench {

struct Settings {
  Extent size{640, 360};
  int frames = 5;
  /// Of the pictures that are compared with a reference; none skips that.
  std::optional<Extent> checkSize;
};

/// The engine's picture and the baseline's, judged by the reference.
struct Quality {
  double psnr = 0;
  double baselinePsnr = 0;
  /// The share of pixels in which the engine sees past a surface that the baseline finds.
  double lostShare = 0;
  /// The engine's, the baseline's and the reference, side by side.
  Image sheet;
};

/// Times are milliseconds a frame, with shaders compiled and nothing read back.
struct Measurement {
  std::string name;
  double exact = 0;
  double native = 0;
  std::optional<double> baseline;
  std::vector<gl::PassTime> passes;
  /// Evaluations of the field by the camera's rays.
  double stepsPerRay = 0;
  /// All that a frame's passes write, before any of it shares memory.
  double megabytes = 0;
  std::optional<Quality> quality;
};

Measurement measure(gl::Device& device, const Workload& workload, const Settings& settings);

/// In decibels, over red, green and blue. The sizes must be equal.
double psnr(const Image& image, const Image& reference);

}  // namespace farfield::bench
