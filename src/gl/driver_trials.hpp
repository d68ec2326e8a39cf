#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/disk_cache.hpp"
#include "gl/device.hpp"
#include "shader/conformance_suite.hpp"

/// Finding out what a driver does by running the conformance suite's shaders on it.
namespace farfield::gl {

/// Changes with whatever could change the outcome of a trial.
Hash driverKey(const Device& device);

/// One word for each operation and case.
std::vector<std::uint32_t> runSuite(Device& device, std::span<const suite::Operation> operations,
                                    std::span<const suite::Case> cases,
                                    const CompileOptions& options);

/// Tries the cheaper ways to divide, take roots and compare. Kept for each driver.
DriverTraits measureArithmetic(Device& device, const DiskCache& cache = DiskCache());

}  // namespace farfield::gl
