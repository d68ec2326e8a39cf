#include "render/mesh/draws.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include "core/parallel.hpp"

namespace farfield::raster {

void DrawStore::Batch::add(const Pieces& pieces, Piece piece, const Kinds& kinds,
                           const Screen& screen) {
  const Part& part = pieces.parts[piece.part];
  const PartKind& kind = kinds.all[kinds.ofPart[piece.part]];
  const std::uint32_t flags = kind.draw.flags | (part.instance.mirrored ? Draw::kMirrored : 0);
  const Placed placed{kind.geometry.tree, kind.geometry.triangles,
                      screen.viewFromEye * pieces.eyeFromShape(piece), part.hasStrokes(), flags};
  const auto address = static_cast<Address>(draws.size());
  if (!groups[static_cast<std::size_t>(kind.group)].add(screen, placed, address)) return;
  Draw draw = kind.draw;
  draw.flags = flags;
  draw.paint = pieces.meshOf(piece).paint;
  draw.nodeFromPrimitive = rowsOf(part.modelFromShape);
  place(draw, screen, placed);
  const auto texels = std::bit_cast<std::array<Texel, kTexelsOf<Draw>>>(draw);
  draws.insert(
      draws.end(), texels.begin(),
      texels.end() - (part.source.material ? 0 : kTexelsOf<decltype(Draw::nodeFromPrimitive)>));
}

void DrawStore::Batch::copyInto(std::span<Texel> texels, Address address) {
  std::ranges::copy(draws, texels.subspan(firstDraw).begin());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::size_t next = firstJobs[group];
    for (Job job : groups[group].jobs()) {
      job.draw += address + static_cast<Address>(firstDraw);
      texels[next++] = std::bit_cast<Texel>(job);
    }
  }
}

Address DrawStore::upload(const Pieces& pieces, const Kinds& kinds, const Screen& screen,
                          std::array<JobRange, 3>& ranges) {
  batches_.resize(runsIn(pieces.all.size()));
  std::atomic<std::size_t> jobCount = 0;
  forEachRun(pieces.all.size(), [&](std::size_t first, std::size_t end) {
    Batch& batch = batches_[first / kRunLength];
    batch.draws.clear();
    for (JobList& group : batch.groups) group.jobs().clear();
    for (std::size_t i = first; i < end; ++i) {
      batch.add(pieces, pieces.all[i], kinds, screen);
    }
    for (JobList& group : batch.groups) JobList::checkCount(jobCount += group.jobs().size());
  });

  std::size_t count = 0;
  for (std::size_t group = 0; group < ranges.size(); ++group) {
    ranges[group].first = static_cast<std::uint32_t>(count);
    for (Batch& batch : batches_) {
      batch.firstJobs[group] = std::exchange(count, count + batch.groups[group].jobs().size());
    }
    ranges[group].end = static_cast<std::uint32_t>(count);
  }
  for (Batch& batch : batches_) batch.firstDraw = std::exchange(count, count + batch.draws.size());

  range_ = pool_.reserve(count);
  texels_.resize(count);
  forEachRun(pieces.all.size(), [&](std::size_t first, std::size_t) {
    batches_[first / kRunLength].copyInto(texels_, range_.first());
  });
  pool_.write(range_.first(), gl::bytesOf(texels_));
  return range_.first();
}

}  // namespace farfield::raster
