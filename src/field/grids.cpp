#include "field/grids.hpp"

#include <glm/common.hpp>
#include <glm/gtx/component_wise.hpp>

#include <algorithm>

namespace farfield {
namespace {

/// With a margin of at least one cell.
CellGrid gridAround(const Box& box, double side) {
  return {.middle = box.center(),
          .side = static_cast<float>(side),
          .half = 2.0 * glm::ceil((box.halfSize() / side + 1.0) / 2.0),
          .cellsPerMetre = static_cast<float>(1 / side)};
}

double finestSideOf(const Crowd& crowd, double mostCells) {
  constexpr double kMostAlongAnAxis = 256;
  double side = std::max(
      {crowd.grain / 5, glm::compMax(crowd.box.halfSize()) * 2 / kMostAlongAnAxis, 1 / kEndless});
  while (gridAround(crowd.box, side).cells() > std::max(mostCells, 512.0)) side *= 1.0625;
  return side;
}

}  // namespace

Grids::Grids(std::span<const Crowd> crowds, std::size_t rays) {
  // In the finest grids of all crowds together.
  constexpr double kMostCells = 1 << 17;
  constexpr double kMostWords = 48 * kMostCells;
  constexpr double kMostTestsInCoarsest = 1 << 20;
  constexpr double kRaysForACell = 6;
  constexpr std::size_t kMostWordsForACell = 120;
  constexpr std::size_t kWordsForAPart = 160;
  double parts = 0;
  for (const Crowd& crowd : crowds) parts += static_cast<double>(crowd.entries.size());
  const double cellsForAPart =
      std::min(static_cast<double>(rays) / kRaysForACell, kMostCells) / parts;

  for (const Crowd& crowd : crowds) {
    const std::size_t count = crowd.entries.size();
    const std::size_t end = levels.size() + kLevels;
    double side = finestSideOf(crowd, cellsForAPart * static_cast<double>(count));
    const auto share = static_cast<std::size_t>(kMostWords * static_cast<double>(count) / parts);
    std::size_t room = std::min(kMostWordsForACell * gridAround(crowd.box, side).cells(), share);
    for (bool coarsest = false; !coarsest; side *= 2, room /= 2) {
      CellGrid& grid = levels.emplace_back(gridAround(crowd.box, side));
      // The coarsest grid's cells each test every part. One that can afford that needs none above
      // it.
      coarsest = grid.half == glm::ivec3(2) ||
                 static_cast<double>(grid.cells()) * std::max(parts, 1e3) <= kMostTestsInCoarsest;
      room = std::max(room, kWordsForAPart * count);
      // A list that does not fit gives way to the next grid's, so the coarsest must have room.
      grid.capacity = coarsest ? count : std::min(count, room / grid.cells());
      grid.members = coarsest ? members.size() + 1 : 0;
      grid.starts = words;
      grid.lists = grid.starts + grid.cells();
      words = grid.lists + std::size_t{grid.capacity} * grid.cells();
    }
    levels.resize(end);
    members.insert(members.end(), crowd.entries.begin(), crowd.entries.end());
  }
}

}  // namespace farfield
