#pragma once

#include "bench/workloads.hpp"
#include "gl/device.hpp"
#include "image/image.hpp"

namespace farfield::bench {

/// Runs tests/bench/baseline.comp on a workload that has a subject, and outlives this.
class Baseline {
 public:
  struct Effort {
    float stepFactor = 0.9F;
    int steps = 256;
    int shadowSteps = 64;
  };

  /// Old llvmpipe would end its loops over a large crowd early.
  static bool canRun(gl::Device& device, const Workload& workload);

  Baseline(gl::Device& device, const Workload& workload, Extent size, const Effort& effort);

  void draw(double time);
  /// Alpha is `depthCode` of the depth.
  Image read() const { return picture_.readImage(); }

  /// Eight steps to a doubling, and 255 for the sky.
  static int depthCode(double metres);

 private:
  gl::Device& device_;
  const Workload& workload_;
  Effort effort_;
  const gl::Program& program_;
  gl::Buffer shot_;
  gl::Buffer balls_;
  gl::Texture2D picture_;
};

/// The baseline with 16 samples a pixel, short steps, and as many of them as it takes. Alpha is the
/// `depthCode` of the furthest of a pixel's four middle samples.
Image drawReference(gl::Device& device, const Workload& workload, Extent size, double time);

}  // namespace farfield::bench
