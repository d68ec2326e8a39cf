#pragma once

#include <cstddef>
#include <functional>

namespace farfield {

/// `wanted`, or one a core if that is 0.
unsigned threadCount(unsigned wanted = 0);

/// Calls `job` with each index below `count`. If jobs throw, so does this: always what the lowest
/// of them threw.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& job,
                       unsigned threads = 0);

}  // namespace farfield
