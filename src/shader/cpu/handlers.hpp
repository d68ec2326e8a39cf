#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <spirv/unified1/spirv.hpp>

#include "shader/cpu/program.hpp"

namespace farfield::cpu {

/// What computes one component of an instruction from `a`, `b` and `c`. Null if nothing does.
Handler handlerFor(spv::Op op);
Handler handlerFor(GLSLstd450 builtIn);

/// The upper words of the 64-bit products of `a` and `b`.
extern const Handler kUnsignedHighProduct, kSignedHighProduct;

/// The word at byte `a + b` of memory `c`.
extern const Handler kLoad;
/// Puts `b` at byte `a` of memory `c`.
extern const Handler kStore;
/// The bytes in memory `c`.
extern const Handler kMemorySize;
/// The size along axis `a` of the texture in memory `c`.
extern const Handler kTextureSize;
/// Channel `c % 4` of texel `a` in memory `c / 4`. Storing puts `b` there.
extern const Handler kLoadTexel, kStoreTexel;

extern const Handler kJump;
/// Jumps if `a` is false, and if `a` equals `b`.
extern const Handler kJumpUnless, kJumpIfEqual;
/// Register `a` keeps the place to return to.
extern const Handler kCall, kReturn;
extern const Handler kBarrier, kStop;
/// The lanes run in turn from here to the next kTogether.
extern const Handler kOneAtATime;
/// It lets waiting lanes catch up.
extern const Handler kTogether;
/// Does nothing, but by no tail call.
extern const Handler kUnwind;

inline constexpr Lanes kLaneBits = [] {
  Lanes bits{};
  for (Word lane = 0; lane < kLanes; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

/// Leaves the lanes that wait as they are.
inline void assign(Lanes& to, const Lanes& from, const Context& context) {
  if (context.waiting.empty()) {
    to = from;
    return;
  }
  Lanes merged;
  for (Word lane = 0; lane < kLanes; ++lane) {
    merged[lane] = to[lane] ^ ((to[lane] ^ from[lane]) & context.mask[lane]);
  }
  to = merged;
}

/// A tail call, which gives each handler a branch of its own for the CPU to predict.
inline const Step* next(const Step* step, Lanes* registers, Context& context) {
  return step[1].run(step + 1, registers, context);
}

}  // namespace farfield::cpu
