#pragma once

#include <span>
#include <vector>

#include "gl/program.hpp"

namespace farfield::gl {

/// A dispatch that is about to be made. Buffers may be left out of its arguments.
struct PlannedDispatch {
  const Program* program = nullptr;
  std::vector<Argument> arguments;
};

/// Whether `compileSideBySide` has anything to do for it.
bool awaitsCompiling(const Program& program);

/// llvmpipe compiles a program at its first dispatch, on the calling thread, for the kinds of
/// texture that are then bound. This has it compile these on every core instead, in shared
/// contexts. It runs nothing, and leaves errors for the real dispatch to report.
void compileSideBySide(Device& device, std::span<const PlannedDispatch> dispatches);

}  // namespace farfield::gl
