#include "render/mesh/texel_pool.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace farfield::raster {
namespace {

constexpr int kFirstRows = 16;
/// What OpenGL promises of a texture.
constexpr std::size_t kMaxRows = 16384;

}  // namespace

TexelPool::TexelPool(gl::Device& device, std::string what, Format format, int width)
    : device_(device),
      texelBytes_(infoOf(format).texelBytes()),
      texture_(device, std::move(what), format, {width, kFirstRows}),
      free_{{1, width * kFirstRows - 1}} {}

TexelPool::Range TexelPool::reserve(std::size_t texels) {
  if (texels == 0) return {};
  const auto findRun = [&] {
    return std::ranges::find_if(free_, [&](const auto& run) { return run.second >= texels; });
  };
  auto run = findRun();
  if (run == free_.end()) {
    grow(texels);
    run = findRun();
  }
  const Address first = run->first;
  const auto count = static_cast<Address>(texels);
  if (run->second > count) free_.emplace(first + count, run->second - count);
  free_.erase(run);

  Range range;
  range.first_ = first;
  range.lease_ = {nullptr, [this, first, count](void*) { release(first, count); }};
  return range;
}

void TexelPool::write(Address first, std::span<const std::byte> bytes) {
  const int width = texture_.size().width;
  while (!bytes.empty()) {
    const glm::ivec2 corner(first % width, first / width);
    const auto left = static_cast<int>(bytes.size() / texelBytes_);
    const Extent size = corner.x == 0 && left >= width
                            ? Extent{width, left / width}
                            : Extent{std::min(left, width - corner.x), 1};
    texture_.upload(bytes.first(size.area() * texelBytes_), corner, size);
    bytes = bytes.subspan(size.area() * texelBytes_);
    first += size.area();
  }
}

void TexelPool::grow(std::size_t texels) {
  const Extent old = texture_.size();
  std::size_t used = old.area();
  if (!free_.empty() && free_.rbegin()->first + free_.rbegin()->second == used) {
    used = free_.rbegin()->first;
  }
  const std::size_t rows = (used + texels + old.width - 1) / old.width;
  if (rows > kMaxRows) {
    fail("the {} take more than the limit of {} MiB", texture_.label(),
         kMaxRows * old.width * texelBytes_ >> 20);
  }
  const Extent size{old.width, static_cast<int>(std::min(rows + rows / 2, kMaxRows))};
  gl::Texture2D larger(device_, texture_.label(), texture_.format(), size);
  larger.copyFrom(texture_);
  texture_ = std::move(larger);
  release(old.area(), size.area() - old.area());
}

void TexelPool::release(Address first, Address count) {
  if (const auto next = free_.find(first + count); next != free_.end()) {
    count += next->second;
    free_.erase(next);
  }
  const auto after = free_.lower_bound(first);
  if (after != free_.begin() && std::prev(after)->first + std::prev(after)->second == first) {
    std::prev(after)->second += count;
  } else {
    free_.emplace(first, count);
  }
}

}  // namespace farfield::raster
