#pragma once

#include "render/mesh/jobs.hpp"
#include "render/mesh/kinds.hpp"

namespace farfield::raster {

/// Uploads a frame's draws, and the jobs that they are cut into.
class DrawStore {
 public:
  explicit DrawStore(TexelPool& pool) : pool_(pool) {}

  /// Returns the first job, from which each group's range is counted. They stay until `release`.
  Address upload(const Pieces& pieces, const Kinds& kinds, const Screen& screen,
                 std::array<JobRange, 3>& ranges);
  void release() { range_ = {}; }

 private:
  /// What is in view of a run of pieces. Its jobs count their draws from its first.
  struct Batch {
    std::vector<Texel> draws;
    std::array<JobList, 3> groups;
    /// Where they go, among all the frame's texels.
    std::size_t firstDraw = 0;
    std::array<std::size_t, 3> firstJobs{};

    void add(const Pieces& pieces, Piece piece, const Kinds& kinds, const Screen& screen);
    void copyInto(std::span<Texel> texels, Address address);
  };

  TexelPool& pool_;
  TexelPool::Range range_;
  /// Kept for their memory.
  std::vector<Batch> batches_;
  std::vector<Texel> texels_;
};

}  // namespace farfield::raster
