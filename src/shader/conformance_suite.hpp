#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/extent.hpp"
#include "shader/compiler.hpp"

/// The shaders and inputs on which every driver must agree with the CPU evaluator.
namespace farfield::suite {

/// Eight words, which an operation sees as floats (x, y, z, w; vec4 u and v), ints (i, j, k, l)
/// and uints (m, n).
using Case = std::array<std::uint32_t, 8>;

struct Operation {
  std::string name;
  /// GLSL. A scalar result is reported as its bits, a vector or a matrix as a hash of them.
  std::string expression;
  /// Functions that the expression calls, beyond those of shaders/conformance/cases.glsl.
  std::string definitions;
};

/// Everything that the lowering keeps or replaces, and what optimisers are known to get wrong.
std::vector<Operation> operations();

/// Arithmetic, comparisons, selections and built-ins over the inputs and awkward constants.
std::vector<Operation> randomExpressions(std::uint32_t seed, int count);

/// Every pair of special values, then `seeded` cases of many magnitudes.
std::vector<Case> cases(int seeded);

/// Reads the block Cases, and writes one word for each operation and case to the block Results,
/// operation after operation.
ShaderSource shaderFor(std::span<const Operation> operations);

/// The size of the RGBA16F image `halves`, which the shader uses as scratch.
Extent halvesFor(std::size_t caseCount);

/// Nothing of the optimiser's is in what drivers are held to.
inline constexpr CompileOptions kReference{.traits = kHostTraits, .optimise = false};

/// What that shader writes when the CPU evaluator runs it.
std::vector<std::uint32_t> evaluate(std::span<const Operation> operations,
                                    std::span<const Case> cases,
                                    const CompileOptions& options = kReference);

}  // namespace farfield::suite
