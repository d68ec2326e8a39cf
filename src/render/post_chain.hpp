#pragma once

#include <optional>
#include <set>
#include <string>

#include "render/passes.hpp"

namespace farfield {

/// What the chain keeps from one frame to the next, besides the executor's histories.
struct PostMemory {
  /// The histories that the last frame wrote.
  std::set<std::string> histories;
  std::optional<gl::Buffer> blueNoise;
};

struct PostRequest {
  Extent size;
  /// Seconds since the last frame.
  double step = 0;
  bool fuse = true;
  bool keepLight = false;
};

struct Finished {
  graph::Texture picture;
  /// What went into the tone map, if asked for.
  graph::Texture light;
  std::set<std::string> histories;
};

/// The post effects, the tone map and the encoding to 8 bits.
Finished addPost(const FrameBuilder& builder, const Lit& lit, graph::Texture gbuffer,
                 const PostRequest& request, PostMemory& memory);

}  // namespace farfield
