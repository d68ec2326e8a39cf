#include "shader/loop_status.hpp"

#include <limits>

namespace farfield {
namespace {

constexpr std::string_view kCutShort = "the shader was cut short";
constexpr std::string_view kStuck = "the shader asks to resume without making progress";

}  // namespace

bool wasCutShort(const Error& error) {
  return error.cause().starts_with(kCutShort) || error.cause().starts_with(kStuck);
}

void runUntilLoopsFinish(const std::string& name, std::span<const SourceLocation> loops,
                         const std::function<void(LoopStatus&)>& run) {
  constexpr const char* kDriverLimit =
      "this driver ends all loops after 65535 iterations in total; do less for each pixel, or use "
      "Mesa 25 or later";
  std::uint32_t earlierAskers = std::numeric_limits<std::uint32_t>::max();
  for (int resumptions = 0; resumptions <= kMaxResumptions; ++resumptions) {
    LoopStatus status{.resumed = resumptions > 0};
    run(status);
    if (status.dryLoop != 0) {
      failAt(status.dryLoop <= loops.size() ? loops[status.dryLoop - 1] : SourceLocation{name},
             "this loop does not end: the limit is {} iterations, of all loops together, each time "
             "the engine calls the file",
             kLoopFuel);
    }
    if (status.cutShort != 0) failAt({name}, "{}: {}", kCutShort, kDriverLimit);
    if (status.askers == 0) return;
    // Invocations share the driver's limit, so one may stand still while its neighbour finishes.
    if (status.progressed == 0 && status.askers >= earlierAskers) {
      failAt({name}, "{}: {}", kStuck, kDriverLimit);
    }
    earlierAskers = status.askers;
  }
  failAt({name}, "the shader still asks to resume after {} times", kMaxResumptions);
}

}  // namespace farfield
