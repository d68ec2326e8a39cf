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

/// Enough light jobs to be worth handing to a thread that is awake.
inline constexpr std::size_t kRunLength = 128;
inline std::size_t runsIn(std::size_t count) { return (count + kRunLength - 1) / kRunLength; }

/// The same for many light jobs: `run` gets the first and the end of each `kRunLength` of them.
void forEachRun(std::size_t count, const std::function<void(std::size_t, std::size_t)>& run);

}  // namespace farfield
