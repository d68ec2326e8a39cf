#include "image/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace farfield {
namespace {

constexpr Rgba8 kUnmatched{0, 200, 255};

template <class Pixel>
constexpr int kChannelMax = Pixel{}.a;

template <class Channel>
Channel gap(Channel a, Channel b) {
  return std::max(a, b) - std::min(a, b);
}

template <class Pixel>
int gapBetween(Pixel p, Pixel q) {
  return std::max({gap(p.r, q.r), gap(p.g, q.g), gap(p.b, q.b), gap(p.a, q.a)});
}

template <class Channel>
void addRow(const Rgba<Channel>* expected, const Rgba<Channel>* actual, int width, int y,
            Difference& difference) {
  if (std::memcmp(expected, actual, width * sizeof *actual) == 0) return;
  int left = 0;
  int right = width - 1;
  while (expected[left] == actual[left]) ++left;
  while (expected[right] == actual[right]) --right;

  // Two loops with no branches, which the compiler turns into vector code.
  using Word = std::conditional_t<sizeof(Channel) == 1, std::uint32_t, std::uint64_t>;
  int count = 0;
  for (int x = left; x <= right; ++x) {
    Word before;
    Word after;
    std::memcpy(&before, expected + x, sizeof before);
    std::memcpy(&after, actual + x, sizeof after);
    count += before != after;
  }
  const auto* before = reinterpret_cast<const Channel*>(expected);
  const auto* after = reinterpret_cast<const Channel*>(actual);
  Channel largest = 0;
  for (int i = 4 * left; i < 4 * (right + 1); ++i) {
    largest = std::max(largest, gap(before[i], after[i]));
  }

  PixelBox& box = difference.box;
  if (difference.pixels == 0) box = {left, y, right, y};
  box = {std::min(box.left, left), box.top, std::max(box.right, right), y};
  difference.pixels += count;
  difference.largest = std::max<int>(difference.largest, largest);
}

/// Of the part that both images cover.
template <class Pixel>
Difference compareOverlap(const Grid<Pixel>& expected, const Grid<Pixel>& actual) {
  Difference difference{expected.size(), actual.size()};
  difference.channelMax = kChannelMax<Pixel>;
  const int width = std::min(expected.size().width, actual.size().width);
  const int height = std::min(expected.size().height, actual.size().height);
  for (int y = 0; y < height && width > 0; ++y) {
    addRow(&expected.at(0, y), &actual.at(0, y), width, y, difference);
  }
  return difference;
}

template <class Pixel>
Rgba8 markOf(Pixel expected, Pixel actual, int largest) {
  const int amount = gapBetween(expected, actual);
  if (amount == 0) {
    const auto grey =
        static_cast<std::uint8_t>((actual.r + 2 * actual.g + actual.b) * 20 / kChannelMax<Pixel>);
    return {grey, grey, grey};
  }
  const int heat = 255 * amount / largest;
  return {255, static_cast<std::uint8_t>(heat), static_cast<std::uint8_t>(255 - heat)};
}

bool covers(Extent size, int x, int y) { return x < size.width && y < size.height; }

}  // namespace

template <class Pixel>
Difference compare(const Grid<Pixel>& expected, const Grid<Pixel>& actual) {
  if (expected.size() != actual.size()) return {expected.size(), actual.size()};
  return compareOverlap(expected, actual);
}
template Difference compare(const Grid<Rgba8>&, const Grid<Rgba8>&);
template Difference compare(const Grid<Rgba16>&, const Grid<Rgba16>&);

std::string describe(const Difference& difference) {
  const auto& [expected, actual, pixels, largest, channelMax, box] = difference;
  if (!difference.sameSize()) {
    return fmt::format("the size differs: expected {}x{}, got {}x{}", expected.width,
                       expected.height, actual.width, actual.height);
  }
  if (pixels == 0) return fmt::format("identical: {}x{} pixels", actual.width, actual.height);
  const double percent = 100.0 * static_cast<double>(pixels) / static_cast<double>(actual.area());
  return fmt::format(
      "{} of {} pixels differ ({}%), largest difference {}/{}, bounding box ({}, {}) to ({}, {})",
      pixels, actual.area(), percent < 0.01 ? "<0.01" : fmt::format("{:.3g}", percent), largest,
      channelMax, box.left, box.top, box.right, box.bottom);
}

template <class Pixel>
Image differenceImage(const Grid<Pixel>& expected, const Grid<Pixel>& actual) {
  const int largest = compareOverlap(expected, actual).largest;
  Image marks({std::max(expected.size().width, actual.size().width),
               std::max(expected.size().height, actual.size().height)});
  for (int y = 0; y < marks.size().height; ++y) {
    for (int x = 0; x < marks.size().width; ++x) {
      const bool inExpected = covers(expected.size(), x, y);
      const bool inActual = covers(actual.size(), x, y);
      if (inExpected != inActual) marks.at(x, y) = kUnmatched;
      if (inExpected && inActual)
        marks.at(x, y) = markOf(expected.at(x, y), actual.at(x, y), largest);
    }
  }
  return marks;
}
template Image differenceImage(const Grid<Rgba8>&, const Grid<Rgba8>&);
template Image differenceImage(const Grid<Rgba16>&, const Grid<Rgba16>&);

}  // namespace farfield
