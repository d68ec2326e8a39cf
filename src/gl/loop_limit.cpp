#include "gl/loop_limit.hpp"

#include "core/error.hpp"
#include "gl/driver_trials.hpp"
#include "shader/cache_entry.hpp"

namespace farfield::gl {
namespace {

bool runLongLoop(Device& device) {
  struct Trial {
    std::uint32_t wanted = 100'000;
    std::uint32_t counted = 0;
    std::uint32_t noticed = 0;
  };
  const Program program(device,
                        compileShader({.file = "shaders/passes/loop_limit.comp"},
                                      {.math = Math::Native, .traits = {.limitsLoops = true}}));
  const Buffer buffer(device, "loop trial", bytesOf(Trial{}));
  device.dispatch(program, {{"Trial", buffer}}, 1);

  const Trial trial = buffer.read<Trial>()[0];
  const bool limited = trial.counted != trial.wanted;
  if (limited && trial.noticed == 0) {
    fail("{} ends a loop after {} iterations in a way that shaders cannot notice",
         device.driver().description(), trial.counted);
  }
  return limited;
}

}  // namespace

bool measureLoopLimit(Device& device) {
  return compileCached<bool>(DiskCache(), driverKey(device).then("loop limit"), SourceFiles(),
                             [&](SourceFiles&) { return runLongLoop(device); });
}

}  // namespace farfield::gl
