#pragma once

#include "render/mesh/jobs.hpp"
#include "render/mesh/kinds.hpp"

namespace farfield::raster {

/// Uploads a frame's draws, and the jobs that they are cut into.
class DrawStore {
 public:
  explicit DrawStore(TexelPool& pool) : pool_(pool) {}

  /// Returns the first job, from which each group's range is counted. They stay until `release`.
  Address upload(std::span<const Piece> pieces, const Kinds& kinds, const Screen& screen,
                 std::array<JobRange, 3>& ranges);
  void release() { drawRange_ = jobRange_ = {}; }

 private:
  /// What is in view of a run of pieces. Its jobs count their draws from its first.
  struct Batch {
    std::vector<Draw> draws;
    std::array<JobList, 3> groups;

    void add(const Piece& piece, const PieceKind& kind, const Screen& screen);
  };

  TexelPool& pool_;
  TexelPool::Range drawRange_;
  TexelPool::Range jobRange_;
  /// Kept for their memory.
  std::vector<Batch> batches_;
  std::vector<Draw> draws_;
  std::vector<Job> jobs_;
};

}  // namespace farfield::raster
