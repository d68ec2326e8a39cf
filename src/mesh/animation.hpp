#pragma once

#include "mesh/pose.hpp"

namespace farfield::mesh {

/// What an animation can change about a node.
struct NodeState {
  Placement placement;
  SharedArray<float> weights;
};

/// One for each node.
std::vector<NodeState> animate(const Model& model, double seconds, const Playback& playback);

}  // namespace farfield::mesh
