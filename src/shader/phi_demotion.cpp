// glslang writes a phi only for `&&` and `||`. It is never at the head of a loop, so a variable
// that each predecessor stores to does the same.

#include "shader/phi_demotion.hpp"

#include <utility>

namespace farfield::ir {
namespace {

void demotePhisIn(Module& module, Function& function) {
  std::vector<Instruction> variables;
  std::multimap<Id, Instruction> storesOfBlock;
  for (Instruction& phi : function.body) {
    if (phi.op != spv::OpPhi) continue;
    const Id variable = Builder{module, variables, phi.line}.variable(phi.type);
    for (std::size_t i = 0; i < phi.operands.size(); i += 2) {
      storesOfBlock.emplace(phi.operands[i + 1],
                            Instruction{spv::OpStore, 0, 0, {variable, phi.operands[i]}, phi.line});
    }
    phi = {spv::OpLoad, phi.type, phi.result, {variable}, phi.line};
  }
  if (variables.empty()) return;

  Id block = 0;
  for (Instruction& each : std::exchange(function.body, {})) {
    if (each.op == spv::OpLabel) block = each.result;
    if (each.op == spv::OpSelectionMerge || each.op == spv::OpBranch ||
        each.op == spv::OpBranchConditional) {
      while (auto store = storesOfBlock.extract(block)) function.body.push_back(store.mapped());
    }
    function.body.push_back(std::move(each));
  }
  function.declare(variables);
}

}  // namespace

void demotePhis(Module& module) {
  for (Function& function : module.functions) demotePhisIn(module, function);
}

}  // namespace farfield::ir
