#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shader/evaluator.hpp"

/// The CPU evaluator's machine. Every value is split into 32-bit scalars, each in a register of its
/// own. GLSL has no recursion, so every function's registers are fixed and there is no stack. It
/// runs sixteen invocations in lock step, each in one lane of every register.
namespace farfield::cpu {

using Word = std::uint32_t;
using Register = std::uint32_t;

inline constexpr Word kLanes = 16;
struct alignas(sizeof(Word) * kLanes) Lanes : std::array<Word, kLanes> {};

/// Holds zero, and stands for an operand that is not used.
inline constexpr Register kZero = 0;

/// The machine sets these for each invocation. All but the last start three registers.
inline constexpr Register kGlobalId = 1;
inline constexpr Register kLocalId = 4;
inline constexpr Register kGroupId = 7;
inline constexpr Register kGroupCount = 10;
inline constexpr Register kLocalIndex = 13;

inline constexpr Register kFixedRegisters = kLocalIndex + 1;

/// The indices of memories. A variable is in memory if it is indexed at run time.
inline constexpr Word kPrivateMemory = 0;
inline constexpr Word kSharedMemory = 1;
inline constexpr Word kFirstBinding = 2;

struct Memory {
  std::span<const std::byte> bytes;
  /// The same bytes, if they may be written.
  std::span<std::byte> writable;
  TexelLayout layout;
};

struct Step;

/// Some lanes, a bit for each, and where they are.
struct Path {
  /// Of calls.
  Word depth = 0;
  Word step = 0;
  Word lanes = 0;
};

struct Context {
  /// All ones in each lane that is running, and the same as bits.
  Lanes mask{};
  Word lanes = 0;
  Word depth = 0;
  /// The next to run comes last.
  std::vector<Path> waiting;

  const Step* steps = nullptr;
  const Memory* memories = nullptr;
  /// Set by a barrier.
  const Step* resumeAt = nullptr;
  std::span<Lanes> privateMemory;

  void setLanes(Word bits);
};

/// Does a step and those after it, up to a jump. Returns where to go on, or null to stop.
using Handler = const Step* (*)(const Step* step, Lanes* registers, Context& context);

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
