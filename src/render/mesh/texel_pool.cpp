#include "render/mesh/texel_pool.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace farfield::raster {
namespace {

constexpr Address kFirstTexels = 1 << 16;

}  // namespace

TexelPool::TexelPool(gl::Device& device, const std::string& what)
    : device_(device), texels_(device, what, kFirstTexels), free_{{1, kFirstTexels - 1}} {
  texels_.upload(gl::bytesOf(Texel(0)), 0);
}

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

void TexelPool::grow(std::size_t texels) {
  const std::size_t old = texels_.size();
  std::size_t needed = old + texels;
  if (!free_.empty() && free_.rbegin()->first + free_.rbegin()->second == old) {
    needed -= free_.rbegin()->second;
  }
  const std::size_t most = std::min<std::size_t>(kLeaf, device_.limits().bufferTexels);
  if (needed > most) {
    fail("the {} take more than the limit of {} MiB", texels_.label(), most * sizeof(Texel) >> 20);
  }
  gl::TexelBuffer larger(device_, texels_.label(), std::min(needed + needed / 2, most));
  larger.copyFrom(texels_);
  texels_ = std::move(larger);
  release(old, texels_.size() - old);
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
