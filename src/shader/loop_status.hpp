#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "core/error.hpp"

namespace farfield {

/// How often a user's code may test a loop's condition in one call from the engine.
inline constexpr int kLoopFuel = 20'000;
/// How often a shader may ask to be run again.
inline constexpr int kMaxResumptions = 1'000;

/// The storage block of a guarded shader, which whoever runs the shader must bind.
struct LoopStatus {
  static constexpr const char* kBlockName = "LoopStatus";

  std::uint32_t canaryLength = 4;
  std::uint32_t resumed = 0;
  std::uint32_t cutShort = 0;
  std::uint32_t dryLoop = 0;
  std::uint32_t askers = 0;
  std::uint32_t progressed = 0;
};

/// Calls `run`, which runs a shader with the status bound, until the shader stops asking to resume.
/// Throws if a loop did not finish. `name` and `loops` are the CompiledShader's.
void runUntilLoopsFinish(const std::string& name, std::span<const SourceLocation> loops,
                         const std::function<void(LoopStatus&)>& run);

/// Whether that threw because the driver ended a shader's loops, and resuming was no help.
bool wasCutShort(const Error& error);

}  // namespace farfield
