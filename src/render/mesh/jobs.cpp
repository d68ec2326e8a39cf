#include "render/mesh/jobs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/gtx/component_wise.hpp>

#include "render/mesh/facing.hpp"

namespace farfield::raster {
namespace {

/// The most pixels along the side of a job in which a triangle may have one invocation to itself.
/// That is 16,384 turns of a loop, and some drivers stop at 65,535.
constexpr int kJobSide = 128;
/// The same work for each of 64 invocations.
constexpr int kWidestTile = 1024;
constexpr double kFarthest = 1e29;
/// The runs that fill a job.
constexpr int kJobLevel = 3;
/// In a smaller primitive, few jobs face away as a whole.
constexpr std::size_t kWorthFacing = 1024;

/// Both corners are inside.
struct Rectangle {
  glm::ivec2 low;
  glm::ivec2 high;
};

/// How large each coordinate gets while it is worked out.
glm::dvec3 magnitudesOf(const Placed& placed) {
  const Box box = placed.tree.runFrom(placed.tree.topLevel(), 0).box();
  const glm::dvec3 reach = glm::max(glm::abs(box.low), glm::abs(box.high));
  return Box::around({}, reach).mapped({placed.viewFromPrimitive.linear}).high +
         glm::abs(placed.viewFromPrimitive.translation);
}

class Cutter {
 public:
  Cutter(const Screen& screen, const Placed& placed, Address draw, std::vector<Job>& jobs)
      : screen_(screen),
        placed_(placed),
        draw_(draw),
        jobs_(jobs),
        rounding_(5e-7 * magnitudesOf(placed)),
        margin_(0.0625 + (placed.hasStrokes ? 2.5 * screen.lineRadius : 0)) {
    if ((placed.flags & Draw::kDoubleSided) == 0 && placed.tree.size() >= kWorthFacing &&
        placed.viewFromPrimitive.isInvertible()) {
      facing_.emplace(placed.viewFromPrimitive, screen.perspective,
                      (placed.flags & Draw::kMirrored) != 0);
    }
  }

  void cut(int level, std::size_t first) {
    const TriangleTree::Run run = placed_.tree.runFrom(level, first);
    if (sideOf(run) == Facing::Side::Backs) return;
    const Box exact = run.box().mapped(placed_.viewFromPrimitive);
    const Box box{exact.low - rounding_, exact.high + rounding_};
    const std::optional<Rectangle> pixels = pixelsOf(box);
    if (!pixels) return;
    if (glm::compMax(pixels->high - pixels->low) < kJobSide || isFine(run, box, *pixels)) {
      addFronts(level, first, *pixels);
    } else if (level > 0) {
      for (const std::size_t end = endOf(level, first); first < end;
           first += TriangleTree::runAt(level - 1))
        cut(level - 1, first);
    } else {
      addTiles(first, *pixels);
    }
  }

 private:
  std::size_t endOf(int level, std::size_t first) const {
    return std::min(first + TriangleTree::runAt(level), placed_.tree.size());
  }

  Facing::Side sideOf(const TriangleTree::Run& run) const {
    return facing_ ? facing_->of(run) : Facing::Side::Fronts;
  }

  /// Leaves out the jobs that would show only backs.
  void addFronts(int level, std::size_t first, const Rectangle& pixels) {
    const Facing::Side side =
        level < kJobLevel ? Facing::Side::Fronts : sideOf(placed_.tree.runFrom(level, first));
    if (side == Facing::Side::Backs) return;
    const std::size_t end = endOf(level, first);
    if (side == Facing::Side::Either && level > kJobLevel) {
      for (; first < end; first += TriangleTree::runAt(level - 1))
        addFronts(level - 1, first, pixels);
      return;
    }
    for (; first < end; first += kJobTriangles) {
      addJob(first, std::min<std::size_t>(end - first, kJobTriangles), pixels);
    }
  }

  /// Whether a large run need not be divided: none of it could be culled, and each triangle is
  /// small.
  bool isFine(const TriangleTree::Run& run, const Box& box, const Rectangle& pixels) const {
    if (glm::compMax(pixels.high - pixels.low) >= kWidestTile || box.low.z < screen_.near ||
        glm::compMin(glm::min(pixels.low, screen_.lastPixel - pixels.high)) == 0) {
      return false;
    }
    const glm::dvec3 sides =
        Box::around({}, glm::dvec3(run.longest)).mapped({placed_.viewFromPrimitive.linear}).high +
        2.0 * rounding_;
    glm::dvec2 across = sides;
    if (screen_.perspective) across = (across + screen_.center * sides.z) / box.low.z;
    return glm::compMax(across) + 2 * margin_ < kJobSide / 2.0;
  }

  /// Those whose centres it may cover.
  std::optional<Rectangle> pixelsOf(const Box& box) const {
    if (!(box.high.z >= screen_.near && box.high.z < kFarthest)) return {};
    glm::dvec2 low = box.low;
    glm::dvec2 high = box.high;
    if (screen_.perspective) {
      const double nearest = 1 / std::max(box.low.z, screen_.near);
      const double farthest = 1 / box.high.z;
      low = glm::min(low * nearest, low * farthest);
      high = glm::max(high * nearest, high * farthest);
    }
    low = glm::max(glm::ceil(low + screen_.center - 0.5 - margin_), 0.0);
    high = glm::min(glm::floor(high + screen_.center - 0.5 + margin_), {screen_.lastPixel});
    if (!glm::all(glm::lessThanEqual(low, high))) return {};
    return Rectangle{low, high};
  }

  /// Small tiles spread a few large triangles over the device. Once it has plenty to do they grow,
  /// so that many long thin triangles take few jobs.
  void addTiles(std::size_t triangle, const Rectangle& pixels) {
    constexpr std::size_t kPlenty = 16384;
    const int side = jobs_.size() < kPlenty ? kJobSide : kWidestTile;
    for (int y = pixels.low.y; y <= pixels.high.y; y += side) {
      for (int x = pixels.low.x; x <= pixels.high.x; x += side) {
        addJob(triangle, 1, {{x, y}, glm::min(glm::ivec2(x, y) + side - 1, pixels.high)});
      }
    }
  }

  void addJob(std::size_t first, std::uint32_t count, const Rectangle& pixels) {
    JobList::checkCount(jobs_.size() + 1);
    const glm::uvec2 low = pixels.low;
    const glm::uvec2 size = pixels.high - pixels.low;
    // Each invocation that shares a triangle sets it up again, so it should have some rows to draw.
    const std::uint32_t lanes = std::min(kJobTriangles / std::bit_ceil(count), size.y / 16 + 1);
    const std::uint32_t laneBits = std::bit_width(count == 1 ? kJobTriangles : lanes) - 1;
    jobs_.push_back({draw_, placed_.triangles + static_cast<Address>(first), low.x | low.y << 16,
                     size.x | size.y << 10 | count << 20 | laneBits << 27});
  }

  const Screen& screen_;
  const Placed& placed_;
  Address draw_;
  std::vector<Job>& jobs_;
  /// How far the shader's f32 may stray.
  glm::dvec3 rounding_;
  double margin_;
  /// Only if backs are hidden.
  std::optional<Facing> facing_;
};

}  // namespace

Screen::Screen(const ViewBlock& view, const Orientation& camera)
    : perspective(view.pixelSpread > 0),
      near(view.near),
      center(view.center),
      lastPixel(view.size.width - 1, view.size.height - 1),
      lineRadius(std::max(0.5, center.y / 400)) {
  const double pixel = view.pixelSpread + view.pixelSize;
  viewFromEye.linear =
      glm::transpose(glm::dmat3(camera.right / pixel, -camera.up / pixel, camera.forward));
}

void JobList::checkCount(std::size_t jobs) {
  if (jobs <= kMaxJobs) return;
  fail("too many triangles are in view; the limit is {} groups of up to {}", kMaxJobs,
       kJobTriangles);
}

bool JobList::add(const Screen& screen, const Placed& placed, Address draw) {
  const std::size_t before = jobs_.size();
  Cutter(screen, placed, draw, jobs_).cut(placed.tree.topLevel(), 0);
  return jobs_.size() > before;
}

void place(Draw& draw, const Screen& screen, const Placed& placed) {
  // A power of two changes no bit of a position on the screen.
  const int exponent = screen.perspective ? std::ilogb(glm::compMax(magnitudesOf(placed))) : 0;
  const double unit = std::ldexp(1.0, std::clamp(exponent, -100, 100));
  const double share = 1 / unit;
  const Transform& exact = placed.viewFromPrimitive;
  draw.viewFromPrimitive = rowsOf({exact.linear * share, exact.translation * share});
  draw.orthographicW = screen.perspective ? 0 : 1;
  draw.metresPerUnit = static_cast<float>(unit);
}

}  // namespace farfield::raster
