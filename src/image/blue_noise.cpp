#include "image/blue_noise.hpp"

#include <algorithm>
#include <array>

#include "core/hash.hpp"
#include "core/host_math.hpp"

namespace farfield {
namespace {

constexpr int kSide = kBlueNoiseSide;
constexpr int kCells = kSide * kSide;

/// Points on a torus, and how crowded each cell is by them.
class Crowd {
 public:
  Crowd() {
    for (int y = -kReach; y <= kReach; ++y) {
      for (int x = -kReach; x <= kReach; ++x) {
        const double gaussian = host::exp2(-(x * x + y * y) / 3.5);
        kernel_.at(x + kReach, y + kReach) = static_cast<std::int64_t>(gaussian * 0x1p44);
      }
    }
    // Not quite even, or ties would line points up.
    for (int i = 0; i < kCells; ++i) {
      energy_[i] = static_cast<std::int64_t>(hashOf(std::to_string(i)).value >> 56);
    }
  }

  bool holds(int cell) const { return energy_[cell] >= kOccupied; }
  int largestVoid() const { return indexOf(std::ranges::min_element(energy_)); }
  int tightestCluster() const { return indexOf(std::ranges::max_element(energy_)); }

  void toggle(int cell) {
    const int sign = holds(cell) ? -1 : 1;
    energy_[cell] += sign * kOccupied;
    for (int y = -kReach; y <= kReach; ++y) {
      const int row = (cell / kSide + y + kSide) % kSide * kSide;
      for (int x = -kReach; x <= kReach; ++x) {
        energy_[row + (cell + x + kSide) % kSide] += sign * kernel_.at(x + kReach, y + kReach);
      }
    }
  }

 private:
  static constexpr int kReach = 12;
  static constexpr std::int64_t kOccupied = std::int64_t{1} << 56;
  using Energies = std::array<std::int64_t, kCells>;

  int indexOf(Energies::const_iterator found) const {
    return static_cast<int>(found - energy_.begin());
  }

  Grid<std::int64_t> kernel_{{2 * kReach + 1, 2 * kReach + 1}};
  Energies energy_{};
};

/// Ulichney's void-and-cluster method.
Grid<float> makeBlueNoise() {
  constexpr int kSeeds = kCells / 10;
  Crowd seeds;
  Hash random;
  for (int placed = 0; placed < kSeeds;) {
    random = random.then("next");
    const int cell = static_cast<int>(random.value % kCells);
    if (seeds.holds(cell)) continue;
    seeds.toggle(cell);
    ++placed;
  }
  for (int from = 0, to = -1; from != to;) {
    seeds.toggle(from = seeds.tightestCluster());
    seeds.toggle(to = seeds.largestVoid());
  }

  Grid<float> mask({kSide, kSide});
  const auto give = [&](Crowd& crowd, int cell, int rank) {
    mask.pixels()[cell] = (static_cast<float>(rank) + 0.5F) / kCells;
    crowd.toggle(cell);
  };
  Crowd fewer = seeds;
  for (int rank = kSeeds - 1; rank >= 0; --rank) give(fewer, fewer.tightestCluster(), rank);
  for (int rank = kSeeds; rank < kCells; ++rank) give(seeds, seeds.largestVoid(), rank);
  return mask;
}

}  // namespace

const Grid<float>& blueNoise() {
  static const Grid<float> kMask = makeBlueNoise();
  return kMask;
}

}  // namespace farfield
