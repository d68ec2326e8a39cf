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
  /// The share of pixels in which the engine sees at least 9% further than the baseline. That takes
  /// in outlines, where two marches may differ on whether a cone touches.
  double furtherShare = 0;
  /// Those of them in which a surface covers the pixel's middle, by the reference.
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
