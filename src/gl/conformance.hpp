#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/disk_cache.hpp"
#include "gl/device.hpp"
#include "shader/conformance_suite.hpp"

namespace farfield::gl {

struct OperationVerdict {
  std::string name;
  int cases = 0;
  /// In how many the driver and the CPU evaluator gave different bits.
  int mismatches = 0;
  /// The first of those: the expression, its inputs and both answers.
  std::string example;
};

struct Conformance {
  std::vector<OperationVerdict> operations;

  bool isExact() const;
  /// For an error message: "sin, cos, tan and 31 more". Empty if the driver is exact.
  std::string inexactOperations() const;
};

/// Runs the conformance suite. That takes seconds, so the verdict is kept for each driver.
/// With Math::Native it tests the driver's own operations, and every known driver fails.
Conformance checkConformance(Device& device, Math math = Math::Exact,
                             const DiskCache& cache = DiskCache());

/// Compares the driver with the CPU evaluator. Neighbours of the same name share a verdict.
Conformance checkOperations(Device& device, std::span<const suite::Operation> operations,
                            std::span<const suite::Case> cases, const CompileOptions& options);

}  // namespace farfield::gl
