#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "shader/lower.hpp"
#include "shader/lower_rewriter.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;

/// Each invocation has its own copy.
constexpr int kMaxNumbersInVariable = 16384;
/// A driver's time to compile one large store grows with the square of its size.
constexpr int kMaxNumbersInStore = 64;

/// Stops counting once past the limit.
double numbersIn(const ir::Module& module, Id type) {
  if (module.partType(type) == type) return 1;
  const auto parts = static_cast<ir::Word>(module.partCount(type));
  if (module.global(type).op != spv::OpTypeStruct) {
    return parts * numbersIn(module, module.partType(type));
  }
  double sum = 0;
  for (ir::Word i = 0; i < parts && sum <= kMaxNumbersInVariable; ++i) {
    sum += numbersIn(module, module.partType(type, i));
  }
  return sum;
}

[[noreturn]] void refuseAsTooLarge(const ir::Module& module, Id variable) {
  ir::Line firstUse;
  for (const ir::Function& function : module.functions) {
    for (const Instruction& instruction : function.body) {
      ir::forEachId(instruction, [&](Id id) {
        if (id == variable && firstUse.number == 0) firstUse = instruction.line;
      });
    }
  }
  failAt(module.locate(firstUse), "'{}' holds more than {} numbers, the limit for a variable",
         module.annotations(variable).name, kMaxNumbersInVariable);
}

void storeZeros(ir::Builder& code, Id pointer, Id pointerType) {
  ir::Module& module = code.module;
  const Id type = module.pointee(pointerType);
  if (numbersIn(module, type) <= kMaxNumbersInStore) {
    code.statement(spv::OpStore, {pointer, module.nullConstant(type)});
    return;
  }
  const auto storeInPart = [&](Id index, int member) {
    const auto storage = static_cast<spv::StorageClass>(module.global(pointerType).operands[0]);
    const Id partPointer = module.pointerType(storage, module.partType(type, member));
    storeZeros(code, code.value(spv::OpAccessChain, partPointer, {pointer, index}), partPointer);
  };
  const int count = module.partCount(type);
  if (module.global(type).op == spv::OpTypeStruct) {
    for (int member = 0; member < count; ++member) storeInPart(module.intConstant(member), member);
    return;
  }

  const Id integer = module.intType();
  const Id counter = module.addVariable(module.pointerType(spv::StorageClassPrivate, integer));
  const auto [header, test, body, next, end] =
      std::array{module.newId(), module.newId(), module.newId(), module.newId(), module.newId()};
  const auto label = [&](Id block) { code.body.push_back({spv::OpLabel, 0, block}); };
  const auto goOnTo = [&](Id block) {
    code.statement(spv::OpBranch, {block});
    label(block);
  };
  code.statement(spv::OpStore, {counter, module.intConstant(0)});
  goOnTo(header);
  code.statement(spv::OpLoopMerge, {end, next, spv::LoopControlMaskNone});
  goOnTo(test);
  const Id index = code.value(spv::OpLoad, integer, {counter});
  const Id isInside =
      code.value(spv::OpSLessThan, module.boolType(), {index, module.intConstant(count)});
  code.statement(spv::OpBranchConditional, {isInside, body, end});
  label(body);
  storeInPart(index, 0);
  code.statement(spv::OpStore,
                 {counter, code.value(spv::OpIAdd, integer, {index, module.intConstant(1)})});
  goOnTo(next);
  code.statement(spv::OpBranch, {header});
  label(end);
}

/// The variables that some path through a function uses before storing to the whole of them.
std::set<Id> usedBeforeSet(const ir::Function& function, const std::vector<Id>& variables) {
  std::unordered_map<Id, std::size_t> indexOf;
  for (const Id variable : variables) indexOf.emplace(variable, indexOf.size());

  // Blocks come after those that lead to them, and a way back round a loop can only set more.
  std::map<Id, std::vector<bool>> setOnEntry;
  std::vector<bool> isSet;
  const auto leadTo = [&](Id block) {
    std::vector<bool>& entry = setOnEntry.try_emplace(block, isSet).first->second;
    for (std::size_t i = 0; i < entry.size(); ++i) entry[i] = entry[i] && isSet[i];
  };

  std::set<Id> found;
  for (const Instruction& instruction : function.body) {
    const spv::Op op = instruction.op;
    if (op == spv::OpLabel) {
      const auto entry = setOnEntry.extract(instruction.result);
      isSet = entry ? std::move(entry.mapped()) : std::vector<bool>(variables.size());
    } else if (op == spv::OpBranch || op == spv::OpBranchConditional || op == spv::OpSwitch) {
      for (std::size_t i = op == spv::OpBranch ? 0 : 1; i < instruction.operands.size(); ++i) {
        if (ir::isIdOperand(op, i)) leadTo(instruction.operands[i]);
      }
    } else {
      ir::forEachId(instruction, [&](Id id) {
        const auto variable = indexOf.find(id);
        if (variable == indexOf.end() || isSet[variable->second]) return;
        if (op != spv::OpStore) found.insert(id);
        isSet[variable->second] = true;
      });
    }
  }
  return found;
}

bool lacksValue(const Instruction& instruction, spv::StorageClass storage) {
  return instruction.op == spv::OpVariable &&
         instruction.operands == std::vector<ir::Word>{storage};
}

}  // namespace

void initialiseVariables(ir::Module& module) {
  const std::vector<Id> types = module.valueTypes();
  std::vector<Id> globals;
  for (const Instruction& each : module.globals()) {
    if (lacksValue(each, spv::StorageClassPrivate)) globals.push_back(each.result);
  }
  for (ir::Function& function : module.functions) {
    std::vector<Id> locals;
    for (const Instruction& each : function.body) {
      if (lacksValue(each, spv::StorageClassFunction)) locals.push_back(each.result);
    }
    std::set<Id> unset = usedBeforeSet(function, locals);
    if (function.id == module.entryPoint) unset.insert(globals.begin(), globals.end());
    if (unset.empty()) continue;

    std::vector<Instruction> start;
    ir::Builder builder{module, start, function.line};
    for (const Id variable : unset) {
      if (numbersIn(module, module.pointee(types[variable])) > kMaxNumbersInVariable) {
        refuseAsTooLarge(module, variable);
      }
      storeZeros(builder, variable, types[variable]);
    }
    ir::prepend(function, start);
  }
}

}  // namespace farfield
