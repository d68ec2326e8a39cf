#include "shader/loop_exits.hpp"

#include <map>
#include <set>
#include <utility>

#include "shader/front_end.hpp"
#include "shader/ir_import.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;

/// Whether the loop starts with a condition that writes nothing, and that reads something which
/// the loop changes, so that it cannot be folded away. `code` starts at the OpLoopMerge.
bool startsWithAnExit(std::span<const Instruction> code) {
  const Id merge = code[0].operands[0];
  std::map<Id, Id> bases;
  const auto variableOf = [&](Id pointer) {
    return bases.contains(pointer) ? bases[pointer] : pointer;
  };
  std::set<Id> tested;
  bool inCondition = true;
  for (const Instruction& instruction : code) {
    const std::vector<ir::Word>& operands = instruction.operands;
    const spv::Op op = instruction.op;
    if (instruction.result == merge) break;
    if (op == spv::OpAccessChain) bases[instruction.result] = variableOf(operands[0]);
    if (inCondition) {
      if (op == spv::OpStore || op == spv::OpFunctionCall) return false;
      if (op == spv::OpLoad) tested.insert(variableOf(operands[0]));
      inCondition = op != spv::OpBranchConditional || operands[2] != merge;
    } else if (op == spv::OpStore && tested.contains(variableOf(operands[0]))) {
      return true;
    }
  }
  return false;
}

Id importNever(ir::Module& module) {
  const ir::Module& library = compileLibrary("shaders/math/loop_exit.glsl");
  return ir::Importer(module, library).import(library.findFunction("bool never()")->id);
}

/// Follows the OpLoopMerge of a header, and leaves a block open for the header's own branch.
void addExit(ir::Builder out, Id never, Id merge) {
  const Id test = out.module.newId();
  const Id leave = out.module.newId();
  const Id stay = out.module.newId();
  const auto startBlock = [&](Id label) { out.body.push_back({spv::OpLabel, 0, label}); };
  out.statement(spv::OpBranch, {test});
  startBlock(test);
  const Id condition = out.value(spv::OpFunctionCall, out.module.boolType(), {never});
  out.statement(spv::OpSelectionMerge, {stay, spv::SelectionControlMaskNone});
  out.statement(spv::OpBranchConditional, {condition, leave, stay});
  startBlock(leave);
  out.statement(spv::OpBranch, {merge});
  startBlock(stay);
}

}  // namespace

void giveLoopsAnEarlyExit(ir::Module& module) {
  Id never = 0;
  for (ir::Function& function : module.functions) {
    const std::vector<Instruction> old = std::exchange(function.body, {});
    std::set<Id> newlyReachable;
    for (std::size_t i = 0; i < old.size(); ++i) {
      ir::Builder out{module, function.body, old[i].line};
      if (old[i].op == spv::OpUnreachable && newlyReachable.contains(old[i - 1].result)) {
        out.returnZero(function.returnType);
        continue;
      }
      function.body.push_back(old[i]);
      if (old[i].op != spv::OpLoopMerge || startsWithAnExit(std::span(old).subspan(i))) continue;
      if (never == 0) never = importNever(module);
      addExit(out, never, old[i].operands[0]);
      newlyReachable.insert(old[i].operands[0]);
    }
  }
}

}  // namespace farfield
