#pragma once

#include <map>
#include <memory>

#include "gl/device.hpp"
#include "render/mesh/web.hpp"
#include "scene/posed_scene.hpp"

namespace farfield::raster {

/// What changes about a point, laid out as shaders/passes/mesh_morph.comp reads it.
struct PointState {
  glm::vec4 position{0};
  glm::vec4 previous{0};
  glm::vec4 color{1};
  glm::vec4 state{0};
};

std::vector<PointState> statesAtRest(std::span<const Anchor> anchors);

/// Runs materials' `simulate` and `displace` on the device, in buffers that it pools.
class Morpher {
 public:
  /// It returns to the pool, which must outlive it.
  using Lease = std::shared_ptr<gl::Buffer>;

  /// Points on the device. A run writes `spare`, and then exchanges it with `states`.
  struct Points {
    Lease anchors;
    Lease links;
    Lease states;
    Lease spare;
  };

  struct Run {
    const Hook& hook;
    const std::shared_ptr<const Plugin>& plugin;
    std::vector<glm::vec4> arguments;
    Moment moment;
    double seconds = 0;
  };

  Morpher(gl::Device& device, Math math) : device_(device), math_(math) {}

  template <class Data>
  Lease upload(const Data& data) {
    Lease buffer = borrow(gl::bytesOf(data).size());
    if (buffer->size() > 0) buffer->upload(gl::bytesOf(data));
    return buffer;
  }

  Points upload(Lease anchors, Lease links, std::span<const PointState> states);
  void run(const Run& run, Points& points);

  /// Releases buffers that have lain idle for a few frames.
  void sweep();

 private:
  struct Idle {
    gl::Buffer buffer;
    int frames = 0;
  };

  Lease borrow(std::size_t bytes);

  gl::Device& device_;
  Math math_;
  /// By size.
  std::multimap<std::size_t, Idle> idle_;
};

}  // namespace farfield::raster
