#include "field/crowd.hpp"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>

namespace farfield {
namespace {

constexpr std::size_t kFewestInACrowd = 24;

double reachOf(const Shape& part) {
  return glm::compMax(part.boxInSpace().halfSize()) + part.blend;
}

}  // namespace

bool isCrowd(std::span<const Shape> parts) {
  const auto exact = static_cast<std::size_t>(std::ranges::count_if(parts, &Shape::isExact));
  return exact >= kFewestInACrowd && 2 * exact > parts.size() &&
         std::ranges::find(parts, Combine::Morph, &Shape::op) == parts.end();
}

Crowd crowdOf(std::span<const Shape> parts) {
  constexpr double kOutsized = 8;
  std::vector<double> reaches(parts.size());
  std::ranges::transform(parts, reaches.begin(), reachOf);
  const auto median = reaches.begin() + std::ssize(reaches) / 2;
  std::ranges::nth_element(reaches, median);
  Crowd crowd{.grain = *median};
  for (const Shape& part : parts) {
    if (reachOf(part) <= kOutsized * crowd.grain) crowd.box = crowd.box.joined(part.boxInSpace());
  }
  return crowd;
}

}  // namespace farfield
