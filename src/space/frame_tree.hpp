#pragma once

#include <span>
#include <vector>

#include "space/vantage.hpp"

namespace farfield {

/// The index of the root, above all frames.
inline constexpr int kWorldFrame = -1;

struct FrameLink {
  int parent = kWorldFrame;
  WideTransform parentFromFrame;
};

/// The origin of eye space: a camera, or the focus of some queries.
struct Eye {
  int frame = kWorldFrame;
  Vantage vantage;
};

/// Every frame as seen from the eye. Each is composed through the lowest common ancestor, so
/// whatever lies above that, however large, changes no bit.
class FrameTree {
 public:
  /// `order` lists every frame after its parent.
  FrameTree(std::span<const FrameLink> frames, std::span<const int> order, const Eye& eye);

  const Vantage& operator[](int frame) const { return vantages_[frame - kWorldFrame]; }

 private:
  /// The world's comes first.
  std::vector<Vantage> vantages_;
};

}  // namespace farfield
