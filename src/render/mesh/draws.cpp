#include "render/mesh/draws.hpp"

#include <atomic>

#include "core/parallel.hpp"

namespace farfield::raster {

void DrawStore::Batch::add(const Piece& piece, const PieceKind& kind, const Screen& screen) {
  const std::uint32_t flags = kind.draw.flags | (piece.instance.mirrored ? Draw::kMirrored : 0);
  const Placed placed{kind.geometry.tree, kind.geometry.triangles,
                      screen.viewFromEye * piece.eyeFromShape(), piece.hasStrokes(), flags};
  const auto address = static_cast<Address>(draws.size() * kTexelsOf<Draw>);
  if (!groups[static_cast<std::size_t>(kind.group)].add(screen, placed, address)) return;
  Draw& draw = draws.emplace_back(kind.draw);
  draw.flags = flags;
  draw.paint = piece.owner.paint;
  draw.nodeFromPrimitive = rowsOf(piece.modelFromShape);
  place(draw, screen, placed);
}

Address DrawStore::upload(std::span<const Piece> pieces, const Kinds& kinds, const Screen& screen,
                          std::array<JobRange, 3>& ranges) {
  batches_.resize(runsIn(pieces.size()));
  std::atomic<std::size_t> jobCount = 0;
  forEachRun(pieces.size(), [&](std::size_t first, std::size_t end) {
    Batch& batch = batches_[first / kRunLength];
    batch.draws.clear();
    for (JobList& group : batch.groups) group.jobs().clear();
    for (std::size_t i = first; i < end; ++i) {
      batch.add(pieces[i], kinds.all[kinds.ofPiece[i]], screen);
    }
    for (JobList& group : batch.groups) JobList::checkCount(jobCount += group.jobs().size());
  });

  draws_.clear();
  for (const Batch& batch : batches_) {
    draws_.insert(draws_.end(), batch.draws.begin(), batch.draws.end());
  }
  drawRange_ = pool_.add(draws_);

  jobs_.clear();
  for (std::size_t group = 0; group < ranges.size(); ++group) {
    ranges[group].first = static_cast<std::uint32_t>(jobs_.size());
    Address firstDraw = drawRange_.first();
    for (Batch& batch : batches_) {
      for (const Job& job : batch.groups[group].jobs()) jobs_.emplace_back(job).draw += firstDraw;
      firstDraw += static_cast<Address>(batch.draws.size() * kTexelsOf<Draw>);
    }
    ranges[group].end = static_cast<std::uint32_t>(jobs_.size());
  }
  jobRange_ = pool_.add(jobs_);
  return jobRange_.first();
}

}  // namespace farfield::raster
