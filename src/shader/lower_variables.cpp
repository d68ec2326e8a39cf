#include <algorithm>
#include <map>
#include <set>

#include "shader/lower.hpp"
#include "shader/lower_rewriter.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;

/// Each invocation has its own copy, which a driver must be given zeros for.
constexpr int kMaxNumbersInVariable = 16384;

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
  for (ir::Function& function : module.functions) {
    std::vector<Id> locals;
    for (const Instruction& each : function.body) {
      if (lacksValue(each, spv::StorageClassFunction)) locals.push_back(each.result);
    }
    std::set<Id> unset = usedBeforeSet(function, locals);
    if (function.id == module.entryPoint) {
      for (const Instruction& each : module.globals()) {
        if (lacksValue(each, spv::StorageClassPrivate)) unset.insert(each.result);
      }
    }

    std::vector<Instruction> stores;
    ir::Builder builder{module, stores, function.line};
    for (const Id variable : unset) {
      const Id type = module.pointee(types[variable]);
      if (numbersIn(module, type) > kMaxNumbersInVariable) refuseAsTooLarge(module, variable);
      builder.statement(spv::OpStore, {variable, module.nullConstant(type)});
    }
    ir::prepend(function, stores);
  }
}

}  // namespace farfield
