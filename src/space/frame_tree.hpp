#pragma once

#include <span>
#include <vector>

#include "space/transform.hpp"

namespace farfield {

/// Where every frame lies as seen from the eye, a point in one of them whose axes it shares. Each
/// transform is composed through the lowest common ancestor, so whatever lies above that, however
/// large, changes no bit.
class FrameTree {
 public:
  /// The index of the root, above all frames.
  static constexpr int kWorld = -1;

  struct Link {
    int parent = kWorld;
    Transform parentFromFrame;
  };

  /// `order` lists every frame after its parent.
  FrameTree(std::span<const Link> frames, std::span<const int> order, int eyeFrame,
            const glm::dvec3& eye);

  const Transform& eyeFrom(int frame) const {
    return frame == kWorld ? eyeFromWorld_ : eyeFromFrame_[frame];
  }

 private:
  Transform eyeFromWorld_;
  std::vector<Transform> eyeFromFrame_;
};

}  // namespace farfield
