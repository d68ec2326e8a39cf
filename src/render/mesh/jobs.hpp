#pragma once

#include <optional>
#include <vector>

#include "render/mesh/triangle_tree.hpp"
#include "render/view.hpp"

namespace farfield::raster {

/// The camera as the rasteriser sees it, in f64.
struct Screen {
  Screen(const ViewBlock& view, const Orientation& camera);

  /// X and Y are in pixels from the centre: at 1 m, if there is perspective. Z is in metres.
  Transform viewFromEye;
  bool perspective;
  double near;
  glm::dvec2 center;
  glm::ivec2 lastPixel;
  /// Half the width of lines and points, which grows with the picture.
  double lineRadius;
};

/// A primitive's triangles, and where they are.
struct Placed {
  const TriangleTree& tree;
  Address triangles;
  Transform viewFromPrimitive;
  bool hasStrokes;
  /// Draw::kDoubleSided and Draw::kMirrored.
  std::uint32_t flags = 0;
};

/// Culls triangles against the view, and cuts what is left into jobs of bounded work.
class JobList {
 public:
  /// A job takes 16 bytes, and may hold 64 triangles.
  static constexpr std::size_t kMaxJobs = std::size_t{1} << 23;

  static void checkCount(std::size_t jobs);

  /// Returns whether any of it is in view.
  bool add(const Screen& screen, const Placed& placed, Address draw);

  std::vector<Job>& jobs() { return jobs_; }

 private:
  std::vector<Job> jobs_;
};

/// Sets the draw's map into the view, in a unit that keeps products of its coordinates in range.
void place(Draw& draw, const Screen& screen, const Placed& placed);

}  // namespace farfield::raster
