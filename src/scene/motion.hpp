#pragma once

#include <map>
#include <optional>

#include "space/frame_tree.hpp"

namespace farfield {

/// What has moved by itself, and so is not where the scene says.
struct Motion {
  struct Moved {
    int frame = kWorldFrame;
    /// It replaces the node's position, and turns the node further.
    WideTransform placement;
  };

  /// By index. These have no parents.
  std::map<int, Moved> nodes;
  /// Where the camera is, as from a Traveller. It still faces the way that the scene says.
  std::optional<Eye> eye;
};

}  // namespace farfield
