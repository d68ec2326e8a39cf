#include "shader/cpu/storage.hpp"

#include <algorithm>
#include <cstring>

namespace farfield::cpu {
namespace {

using ir::Id;
using ir::Instruction;

constexpr Word kScalarBytes = sizeof(Word);
constexpr std::size_t kMaxScalars = std::size_t{1} << 18;

bool isAtomic(spv::Op op) { return op >= spv::OpAtomicStore && op <= spv::OpAtomicXor; }

}  // namespace

Storage::Storage(const ir::Module& module, Assembler& code, Program& program)
    : module_(module), code_(code), program_(program) {
  for (const Instruction& global : module.globals()) {
    if (global.op == spv::OpVariable && global.operands.size() > 1) ++usages_[global.result].writes;
  }
  for (const ir::Function& function : module.functions) survey(function);
}

void Storage::survey(const ir::Function& function) {
  std::unordered_map<Id, Id> variables;
  const auto variableOf = [&](Id pointer) {
    const auto found = variables.find(pointer);
    return found == variables.end() ? pointer : found->second;
  };
  const auto isComputed = [&](Id id) { return !module_.findGlobal(id); };
  for (const Instruction& instruction : function.body) {
    const std::span operands(instruction.operands);
    const spv::Op op = instruction.op;
    if (op == spv::OpAccessChain || op == spv::OpImageTexelPointer) {
      const Id variable = variableOf(operands[0]);
      variables[instruction.result] = variable;
      if (op == spv::OpAccessChain && std::ranges::any_of(operands.subspan(1), isComputed)) {
        usages_[variable].isIndexed = true;
      }
    } else if (op == spv::OpLoad && module_.global(instruction.type).op == spv::OpTypeImage) {
      variables[instruction.result] = operands[0];
    } else if (op == spv::OpStore || op == spv::OpImageWrite || isAtomic(op)) {
      ++usages_[variableOf(operands[0])].writes;
    } else if (op == spv::OpVariable && operands.size() > 1) {
      ++usages_[instruction.result].writes;
    } else if (op == spv::OpFunctionCall) {
      for (const Id argument : operands.subspan(1)) {
        const Instruction* global = module_.findGlobal(argument);
        const bool isTexture = global && global->op == spv::OpVariable &&
                               global->operands[0] == spv::StorageClassUniformConstant;
        if (!isTexture) ++usages_[variableOf(argument)].writes;
      }
    }
  }
}

bool Storage::isWritten(Id variable) const {
  const auto found = usages_.find(variable);
  return found != usages_.end() && found->second.writes > 0;
}

std::size_t Storage::scalarCount(Id type) {
  if (const auto known = scalarCounts_.find(type); known != scalarCounts_.end()) {
    return known->second;
  }
  const Instruction& definition = module_.global(type);
  const bool isNumber = definition.op == spv::OpTypeInt || definition.op == spv::OpTypeFloat;
  if (isNumber && definition.operands[0] != 32) fail("the CPU evaluator has only 32-bit numbers");
  std::size_t count = definition.op == spv::OpTypeVoid ? 0 : 1;
  if (module_.partType(type) != type) count = scalarsBefore(type, module_.partCount(type));
  if (count > kMaxScalars) fail("a variable may hold at most {} numbers", kMaxScalars);
  return scalarCounts_[type] = count;
}

std::size_t Storage::scalarsBefore(Id type, Word index) {
  if (module_.global(type).op != spv::OpTypeStruct) {
    return index * scalarCount(module_.partType(type));
  }
  std::size_t count = 0;
  for (Word member = 0; member < index; ++member) {
    count += scalarCount(module_.partType(type, member));
  }
  return count;
}

Pointer Storage::declare(const Instruction& variable) {
  Pointer pointer{.variable = variable.result, .type = module_.pointee(variable.type)};
  const std::size_t bytes = scalarCount(pointer.type) * kScalarBytes;
  Usage& usage = usages_[variable.result];
  if (module_.global(variable.type).operands[0] == spv::StorageClassWorkgroup) {
    pointer.memory = code_.constant(kSharedMemory);
    pointer.offset = static_cast<Word>(program_.sharedBytes);
    program_.sharedBytes += bytes;
  } else if (usage.isIndexed) {
    pointer.memory = code_.constant(kPrivateMemory);
    pointer.offset = static_cast<Word>(program_.privateMemory.size());
    program_.privateMemory.resize(pointer.offset + bytes);
    if (variable.op == spv::OpFunctionParameter) usage.writes += 2;  // Each caller writes it.
  } else {
    pointer.offset = code_.allocate(bytes / kScalarBytes)[0] * kScalarBytes;
  }
  return pointer;
}

/// Only what is in a buffer has strides of its own. The rest is packed.
Word Storage::strideOf(const Pointer& whole) {
  const spv::Op kind = module_.global(whole.type).op;
  if (kind == spv::OpTypeVector) return whole.componentStride;
  if (kind == spv::OpTypeMatrix && whole.columnStride != 0) return whole.columnStride;
  if (const auto stride = module_.decoration(whole.type, spv::DecorationArrayStride))
    return *stride;
  return static_cast<Word>(scalarsBefore(whole.type, 1)) * kScalarBytes;
}

Pointer Storage::partOf(Pointer whole, Word index) {
  const Id type = whole.type;
  const auto layout = [&](spv::Decoration kind) {
    return module_.decoration(type, kind, static_cast<int>(index));
  };
  if (module_.global(type).op != spv::OpTypeStruct) {
    // glslang refuses most constant indices that are out of range, but a pass may fold one.
    if (!whole.memory) index = std::min<Word>(index, module_.partCount(type) - 1);
    whole.offset += index * strideOf(whole);
  } else if (const auto offset = layout(spv::DecorationOffset); offset && whole.memory) {
    whole.offset += *offset;
    whole.columnStride = layout(spv::DecorationMatrixStride).value_or(0);
    if (layout(spv::DecorationRowMajor) && whole.columnStride != 0) {
      std::swap(whole.columnStride, whole.componentStride);
    }
  } else {
    whole.offset += static_cast<Word>(scalarsBefore(type, index)) * kScalarBytes;
  }
  whole.type = module_.partType(type, index);
  return whole;
}

Pointer Storage::partAt(Pointer whole, Register index) {
  if (const auto known = code_.valueOf(index)) return partOf(whole, *known);
  const Register distance = code_.compute(spv::OpIMul, index, code_.constant(strideOf(whole)));
  whole.dynamicOffset = code_.compute(spv::OpIAdd, whole.dynamicOffset, distance);
  return partOf(whole, 0);
}

void Storage::listOffsets(const Pointer& pointer, std::vector<Word>& offsets) {
  if (!pointer.memory) {
    for (Word i = 0; i < scalarCount(pointer.type); ++i) {
      offsets.push_back(pointer.offset / kScalarBytes + i);
    }
  } else if (module_.partType(pointer.type) == pointer.type) {
    offsets.push_back(pointer.offset);
  } else {
    for (int i = 0; i < module_.partCount(pointer.type); ++i) {
      listOffsets(partOf(pointer, i), offsets);
    }
  }
}

Registers Storage::load(const Pointer& pointer) {
  scalarCount(pointer.type);
  Registers places;
  listOffsets(pointer, places);
  if (!pointer.memory) return code_.snapshot(places);
  for (Register& place : places) {
    place = code_.compute(kLoad, pointer.dynamicOffset, code_.constant(place), *pointer.memory);
  }
  return places;
}

/// glslang copies a constant table to a variable at each look-up. Once, beforehand, will do.
bool Storage::storeOnce(const Pointer& pointer, const Registers& value) {
  const auto isConstant = [&](Register index) { return code_.valueOf(index).has_value(); };
  if (pointer.memory != code_.constant(kPrivateMemory) || pointer.dynamicOffset != kZero ||
      usages_[pointer.variable].writes != 1 || !std::ranges::all_of(value, isConstant) ||
      pointer.offset + value.size() * kScalarBytes > program_.privateMemory.size()) {
    return false;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    const Word word = *code_.valueOf(value[i]);
    std::memcpy(&program_.privateMemory[pointer.offset + i * kScalarBytes], &word, kScalarBytes);
  }
  return true;
}

void Storage::store(const Pointer& pointer, const Registers& value) {
  if (storeOnce(pointer, value)) return;
  Registers places;
  listOffsets(pointer, places);
  if (!pointer.memory) return code_.copy(places, value);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Register address =
        code_.compute(spv::OpIAdd, pointer.dynamicOffset, code_.constant(places[i]));
    code_.effect(kStore, address, value[i], *pointer.memory);
  }
}

Register Storage::lengthOf(const Pointer& array) {
  const Register size = code_.compute(kMemorySize, kZero, kZero, *array.memory);
  const Register bytes = code_.compute(spv::OpISub, size, code_.constant(array.offset));
  return code_.compute(spv::OpUDiv, bytes, code_.constant(strideOf(array)));
}

Register Storage::sizeOf(Register image, std::size_t axis) {
  return code_.compute(kTextureSize, code_.constant(static_cast<Word>(axis)), kZero, image);
}

Register Storage::texelIndex(Register image, const Registers& coordinates) {
  Register index = kZero;
  Register isInside = code_.constant(1);
  for (std::size_t axis = coordinates.size(); axis-- > 0;) {
    const Register size = sizeOf(image, axis);
    index = code_.compute(spv::OpIAdd, code_.compute(spv::OpIMul, index, size), coordinates[axis]);
    isInside = code_.compute(spv::OpLogicalAnd, isInside,
                             code_.compute(spv::OpULessThan, coordinates[axis], size));
  }
  return code_.compute(spv::OpSelect, isInside, index, code_.constant(~Word{0}));
}

Register Storage::channelOf(Register image, std::size_t channel) {
  return code_.compute(spv::OpIAdd, code_.compute(spv::OpIMul, image, code_.constant(4)),
                       code_.constant(static_cast<Word>(channel)));
}

}  // namespace farfield::cpu
