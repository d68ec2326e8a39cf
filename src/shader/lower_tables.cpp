#include "shader/lower_tables.hpp"

#include <algorithm>
#include <span>

namespace farfield::ir {
namespace {

using enum spv::Op;
using enum Rule::Action;

template <class Instruction>
struct Replacement {
  Instruction instruction;
  std::string_view function;
};

// clang-format off
constexpr spv::Op kKept[] = {
    // Control flow.
    OpLabel, OpBranch, OpBranchConditional, OpSwitch, OpSelectionMerge, OpLoopMerge,
    OpFunctionCall, OpReturn, OpReturnValue, OpUnreachable,
    // Moving values about.
    OpVariable, OpLoad, OpCopyObject, OpSelect, OpArrayLength, OpImage, OpImageQuerySize,
    OpCompositeConstruct, OpCompositeExtract, OpCompositeInsert, OpVectorShuffle, OpTranspose,
    // Floats, as IEEE 754 has them.
    OpFNegate, OpFAdd, OpFSub, OpFMul, OpVectorTimesScalar, OpConvertSToF, OpConvertUToF,
    OpFOrdEqual, OpFUnordNotEqual, OpFOrdLessThan, OpFOrdLessThanEqual, OpFOrdGreaterThan,
    OpFOrdGreaterThanEqual,
    // For lowerPrimitives.
    OpFDiv,
    // Integers, which wrap around.
    OpSNegate, OpIAdd, OpISub, OpIMul, OpIAddCarry, OpISubBorrow, OpUMulExtended, OpSMulExtended,
    OpNot, OpBitwiseAnd, OpBitwiseOr, OpBitwiseXor, OpBitReverse, OpBitCount,
    OpIEqual, OpINotEqual, OpSLessThan, OpSLessThanEqual, OpSGreaterThan, OpSGreaterThanEqual,
    OpULessThan, OpULessThanEqual, OpUGreaterThan, OpUGreaterThanEqual,
    // Booleans.
    OpLogicalNot, OpLogicalAnd, OpLogicalOr, OpLogicalEqual, OpLogicalNotEqual, OpAny, OpAll,
    // Integer atomics. Not to depend on their order is up to the shader.
    OpControlBarrier, OpMemoryBarrier, OpAtomicIAdd, OpAtomicSMin, OpAtomicSMax, OpAtomicUMin,
    OpAtomicUMax, OpAtomicAnd, OpAtomicOr, OpAtomicXor, OpAtomicExchange, OpAtomicCompareExchange,
    OpImageTexelPointer,
};

constexpr GLSLstd450 kKeptBuiltIns[] = {
    GLSLstd450FAbs, GLSLstd450Floor, GLSLstd450Ceil, GLSLstd450Trunc, GLSLstd450RoundEven,
    GLSLstd450SAbs, GLSLstd450SSign, GLSLstd450SMin, GLSLstd450SMax, GLSLstd450UMin, GLSLstd450UMax,
    GLSLstd450FindILsb, GLSLstd450FindSMsb, GLSLstd450FindUMsb,
    // For lowerPrimitives.
    GLSLstd450Sqrt, GLSLstd450FMin, GLSLstd450FMax,
};
// clang-format on

constexpr Replacement<spv::Op> kScalarOperators[] = {
    {OpFMod, "exactMod"},
    {OpIsNan, "exactIsNan"},
    {OpIsInf, "exactIsInf"},
    {OpConvertFToS, "exactToInt"},
    {OpConvertFToU, "exactToUint"},
    {OpSDiv, "exactSignedDivide"},
    {OpUDiv, "exactUnsignedDivide"},
    {OpSMod, "exactSignedRemainder"},
    {OpUMod, "exactUnsignedRemainder"},
    {OpBitFieldSExtract, "exactBitFieldExtract"},
    {OpBitFieldUExtract, "exactBitFieldExtract"},
    {OpBitFieldInsert, "exactBitFieldInsert"},
};

constexpr Replacement<GLSLstd450> kScalarBuiltIns[] = {
    {GLSLstd450Round, "exactRound"},
    {GLSLstd450FSign, "exactSign"},
    {GLSLstd450Fract, "exactFract"},
    {GLSLstd450Radians, "exactRadians"},
    {GLSLstd450Degrees, "exactDegrees"},
    {GLSLstd450Sin, "exactSin"},
    {GLSLstd450Cos, "exactCos"},
    {GLSLstd450Tan, "exactTan"},
    {GLSLstd450Asin, "exactAsin"},
    {GLSLstd450Acos, "exactAcos"},
    {GLSLstd450Atan, "exactAtan"},
    {GLSLstd450Atan2, "exactAtan2"},
    {GLSLstd450Sinh, "exactSinh"},
    {GLSLstd450Cosh, "exactCosh"},
    {GLSLstd450Tanh, "exactTanh"},
    {GLSLstd450Asinh, "exactAsinh"},
    {GLSLstd450Acosh, "exactAcosh"},
    {GLSLstd450Atanh, "exactAtanh"},
    {GLSLstd450Pow, "exactPow"},
    {GLSLstd450Exp, "exactExp"},
    {GLSLstd450Log, "exactLog"},
    {GLSLstd450Exp2, "exactExp2"},
    {GLSLstd450Log2, "exactLog2"},
    {GLSLstd450InverseSqrt, "exactInverseSqrt"},
    {GLSLstd450FClamp, "exactClamp"},
    {GLSLstd450SClamp, "exactIntegerClamp"},
    {GLSLstd450UClamp, "exactIntegerClamp"},
    {GLSLstd450FMix, "exactMix"},
    {GLSLstd450Step, "exactStep"},
    {GLSLstd450SmoothStep, "exactSmoothStep"},
    {GLSLstd450Fma, "exactFma"},
    {GLSLstd450Ldexp, "exactLdexp"},
};

constexpr Replacement<GLSLstd450> kWholeBuiltIns[] = {
    {GLSLstd450Length, "exactLength"},
    {GLSLstd450Distance, "exactDistance"},
    {GLSLstd450Cross, "exactCross"},
    {GLSLstd450Normalize, "exactNormalize"},
    {GLSLstd450FaceForward, "exactFaceForward"},
    {GLSLstd450Reflect, "exactReflect"},
    {GLSLstd450Refract, "exactRefract"},
    {GLSLstd450Determinant, "exactDeterminant"},
    {GLSLstd450MatrixInverse, "exactInverse"},
    {GLSLstd450PackSnorm4x8, "exactPackSnorm4x8"},
    {GLSLstd450PackUnorm4x8, "exactPackUnorm4x8"},
    {GLSLstd450PackSnorm2x16, "exactPackSnorm2x16"},
    {GLSLstd450PackUnorm2x16, "exactPackUnorm2x16"},
    {GLSLstd450PackHalf2x16, "exactPackHalf2x16"},
    {GLSLstd450UnpackSnorm4x8, "exactUnpackSnorm4x8"},
    {GLSLstd450UnpackUnorm4x8, "exactUnpackUnorm4x8"},
    {GLSLstd450UnpackSnorm2x16, "exactUnpackSnorm2x16"},
    {GLSLstd450UnpackUnorm2x16, "exactUnpackUnorm2x16"},
    {GLSLstd450UnpackHalf2x16, "exactUnpackHalf2x16"},
};

/// Empty if there is none.
template <class Table, class Instruction>
std::string_view functionFor(const Table& table, Instruction instruction) {
  const auto found = std::ranges::find(table, instruction, &Replacement<Instruction>::instruction);
  return found == std::end(table) ? "" : found->function;
}

}  // namespace

Rule ruleFor(spv::Op op) {
  if (std::ranges::count(kKept, op) != 0) return {Keep};
  if (const auto name = functionFor(kScalarOperators, op); !name.empty())
    return {CallForEach, name};
  if (op == OpDot) return {Call, "exactDot"};
  if (op >= OpImageSampleImplicitLod && op <= OpImageDrefGather) {
    return {Refuse, "drivers filter textures differently; use texelFetch"};
  }
  if (op >= OpDPdx && op <= OpFwidthCoarse) return {Refuse, "drivers take derivatives differently"};
  return {};
}

Rule ruleFor(GLSLstd450 builtIn) {
  if (std::ranges::count(kKeptBuiltIns, builtIn) != 0) return {Keep};
  if (const auto name = functionFor(kScalarBuiltIns, builtIn); !name.empty())
    return {CallForEach, name};
  if (const auto name = functionFor(kWholeBuiltIns, builtIn); !name.empty()) return {Call, name};
  return {};
}

}  // namespace farfield::ir
