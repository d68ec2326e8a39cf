#pragma once

#include <functional>

namespace farfield {

/// Runs the body of a `main`, with interrupts handled, and returns its exit status. What it throws
/// is printed and gives `kExitError`, as does output that could not be written.
int runMain(const std::function<int()>& body);

}  // namespace farfield
