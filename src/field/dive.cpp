#include "field/dive.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bitset>
#include <cmath>

#include "core/host_math.hpp"

namespace farfield {
namespace {

/// The shader gets the levels this far below and above the dive's.
constexpr int kLevelsBelow = 4;
constexpr int kLevelsAbove = 20;
/// Further digits change no bit of an f64.
constexpr int kDigitsInADouble = 36;
constexpr double kHueStep = 0.14;

/// Which of the 27 cubes around one, itself included, are sponges. The others are empty.
class Neighbourhood {
 public:
  /// At level 0, for the cube that lies at `cube` from the one sponge.
  explicit Neighbourhood(const glm::dvec3& cube) {
    for (int bit = 0; bit < kCubes; ++bit) sponges_[bit] = cube + glm::dvec3(stepOf(bit)) == kHome;
  }

  /// One frame down: a third of the size, about the smaller cube with these digits.
  void descend(const glm::ivec3& digits) {
    const Neighbourhood outer = *this;
    for (int bit = 0; bit < kCubes; ++bit) {
      const glm::ivec3 thirds = digits + stepOf(bit) + 3;
      const glm::ivec3 isMiddle = glm::equal(thirds % 3, glm::ivec3(1));
      sponges_[bit] = outer.has(thirds / 3 - 1) && isMiddle.x + isMiddle.y + isMiddle.z < 2;
    }
  }

  /// A bit for each of the eight cubes that meet at a corner, whose coordinates are 0 or 1.
  int around(const glm::ivec3& corner) const {
    int bits = 0;
    for (int cube = 0; cube < 8; ++cube) {
      if (has(corner - 1 + glm::ivec3(cube % 2, cube / 2 % 2, cube / 4))) bits += 1 << cube;
    }
    return bits;
  }

 private:
  static constexpr int kCubes = 27;
  static constexpr glm::dvec3 kHome{0};

  static glm::ivec3 stepOf(int bit) { return glm::ivec3(bit % 3, bit / 3 % 3, bit / 9) - 1; }
  bool has(const glm::ivec3& step) const { return sponges_[13 + step.x + 3 * step.y + 9 * step.z]; }

  std::bitset<kCubes> sponges_;
};

/// Where the target lies in its cube of some level, from 0 to 1.
glm::dvec3 shareAt(const DivePath& path, int level) {
  glm::dvec3 share(0);
  for (int deeper = level + kDigitsInADouble; deeper-- > level;) {
    share = (share + glm::dvec3(path[deeper % path.size()])) / 3.0;
  }
  return share;
}

/// The cube of one level that holds the eye.
struct Cube {
  /// Among its parent's 27 or, at level 0, counted from the sponge.
  glm::dvec3 digits{0};
  /// Where the eye lies in it, from 0 to 1.
  glm::dvec3 share{0};
};

/// Adds an offset, in sides of the deepest cubes, to the path's digits, carrying as in long
/// addition.
std::vector<Cube> cubesAround(const DivePath& path, int deepest, const glm::dvec3& offset) {
  std::vector<Cube> cubes(deepest + 1);
  glm::dvec3 share = shareAt(path, deepest) + offset;
  glm::dvec3 carry = glm::floor(share);
  share -= carry;
  for (int level = deepest; level > 0; --level) {
    const glm::dvec3 sum = carry + glm::dvec3(path[(level - 1) % path.size()]);
    carry = glm::floor(sum / 3.0);
    cubes[level] = {glm::clamp(sum - 3.0 * carry, 0.0, 2.0), share};
    share = (share + cubes[level].digits) / 3.0;
  }
  cubes[0] = {carry, share};
  return cubes;
}

}  // namespace

std::optional<DivePath> parseDivePath(std::string_view text) {
  DivePath path;
  int axis = 0;
  for (const char c : text) {
    if (axis == 0 && std::string_view(" ,\t\r\n").find(c) != std::string_view::npos) continue;
    if (c < '0' || c > '2') return std::nullopt;
    if (axis == 0) path.emplace_back();
    path.back()[axis] = c - '0';
    axis = (axis + 1) % 3;
  }
  return axis == 0 && !path.empty() ? std::optional(path) : std::nullopt;
}

glm::dvec3 targetOf(const DivePath& path) { return 2.0 * shareAt(path, 0) - 1.0; }

SpongeView viewSponge(const DivePath& path, double level, const glm::dvec3& eye) {
  const auto sideAt = [&](int other) { return 2 * host::pow(3, level - other); };
  const int deepest = static_cast<int>(level) + kLevelsBelow;
  const int highest = std::max(static_cast<int>(level) - kLevelsAbove, 0);
  const std::vector<Cube> cubes = cubesAround(path, deepest, eye / sideAt(deepest));

  // The box ends where the blocks still reach, and shrinks as smoothly as the level grows.
  SpongeView view{.arguments = std::vector<glm::vec4>(1 + 2 * (deepest - highest + 1)),
                  .box = Box::around({}, glm::dvec3(host::pow(3, kLevelsAbove - 1)))};
  view.arguments[0] = {deepest - highest, kHueStep, 0, 0};
  const auto setBlock = [&](int at, const glm::dvec3& corner, int sponges) {
    const std::size_t slot = 1 + 2 * static_cast<std::size_t>(deepest - at);
    view.arguments[slot] = {(corner - cubes[at].share) * sideAt(at), sponges};
    view.arguments[slot + 1] = {sideAt(at), glm::fract(kHueStep * at), 0, 0};
  };

  if (highest == 0) {
    constexpr int kLastCubeOnly = 1 << 7;
    setBlock(0, -cubes[0].digits, kLastCubeOnly);
    const glm::dvec3 middle = 0.5 - cubes[0].digits - cubes[0].share;
    view.box = view.box.cutTo(Box::around(middle * sideAt(0), glm::dvec3(0.51 * sideAt(0))));
  }
  Neighbourhood neighbourhood(cubes[0].digits);
  for (int at = 1; at <= deepest; ++at) {
    neighbourhood.descend(cubes[at].digits);
    const glm::ivec3 corner = glm::greaterThan(cubes[at].share, glm::dvec3(0.5));
    if (at >= highest) setBlock(at, corner, neighbourhood.around(corner));
  }
  return view;
}

}  // namespace farfield
