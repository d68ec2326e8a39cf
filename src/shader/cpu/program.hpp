#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shader/evaluator.hpp"

/// The CPU evaluator's machine. Every value is split into 32-bit scalars, each in a register of its
/// own. GLSL has no recursion, so every function's registers are fixed and there is no stack.
namespace farfield::cpu {

using Word = std::uint32_t;
using Register = std::uint32_t;

/// Holds zero, and stands for an operand that is not used.
inline constexpr Register kZero = 0;

/// The machine sets these for each invocation. All but the last start three registers.
enum InputRegister : Register {
  kGlobalId = 1,
  kLocalId = 4,
  kGroupId = 7,
  kGroupCount = 10,
  kLocalIndex = 13,
  kFixedRegisters,
};

/// Variables that are indexed at run time are in memory. Each binding follows these two.
enum MemoryIndex : Word { kPrivateMemory, kSharedMemory, kFirstBinding };

struct Memory {
  std::span<const std::byte> bytes;
  /// The same bytes, if they may be written.
  std::span<std::byte> writable;
  TexelLayout layout;
};

struct Step;

struct Context {
  const Step* steps = nullptr;
  const Memory* memories = nullptr;
  /// Set by a barrier.
  const Step* resumeAt = nullptr;
};

/// Does a step and those after it, up to a jump. Returns where to go on, or null to stop.
using Handler = const Step* (*)(const Step* step, Word* registers, Context& context);

struct Step {
  Handler run = nullptr;
  /// The register written, or a jump's target.
  Word out = 0;
  Register a = kZero;
  Register b = kZero;
  Register c = kZero;
};

struct Program {
  std::vector<Step> steps;
  /// The first contents, which include the constants.
  std::vector<Word> registers;
  std::vector<std::byte> privateMemory;
  std::size_t sharedBytes = 0;
  /// For each of the shader's bindings.
  std::vector<bool> isWritten;
  bool hasBarrier = false;
};

Program decode(const CompiledShader& shader);

}  // namespace farfield::cpu
