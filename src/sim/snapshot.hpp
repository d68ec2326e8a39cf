#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/body.hpp"

namespace farfield::sim {

/// All that two simulations of one scene must share to go on alike.
struct Snapshot {
  std::int64_t steps = 0;
  std::int64_t rebases = 0;
  Location origin;
  std::vector<Frame> frames;
  std::vector<BodyState> bodies;
};

std::string encode(Snapshot snapshot);
/// Fails on bytes that are damaged, or that `encode` could not have written.
Snapshot decode(std::string_view bytes);

}  // namespace farfield::sim
