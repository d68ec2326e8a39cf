// Dead code elimination by mark and sweep. A store is live only if its variable is.

#include "shader/optimise/effects.hpp"
#include "shader/optimise/optimise.hpp"

namespace farfield::ir {

void removeDeadCode(Module& module) {
  const Pointers pointers(module);
  // The id whose use would make an instruction live, or zero if it always is.
  const auto serves = [&](const Instruction& each) -> Id {
    if (each.op == spv::OpStore) {
      return pointers.isInVariable(each.operands[0]) ? pointers.rootOf(each.operands[0]) : 0;
    }
    const bool isIdle = isPure(each) || each.op == spv::OpLoad || each.op == spv::OpVariable;
    return isIdle ? each.result : 0;
  };

  std::vector<std::vector<const Instruction*>> servants(module.bound());
  for (const Function& function : module.functions) {
    for (const Instruction& each : function.body) servants[serves(each)].push_back(&each);
  }
  std::vector<bool> isLive(module.bound());
  std::vector<Id> pending;
  const auto mark = [&](Id id) {
    if (!isLive[id]) pending.push_back(id);
    isLive[id] = true;
  };
  for (mark(0); !pending.empty();) {
    const Id id = pending.back();
    pending.pop_back();
    for (const Instruction* each : servants[id]) forEachId(*each, mark);
  }

  for (Function& function : module.functions) {
    std::erase_if(function.body, [&](const Instruction& each) { return !isLive[serves(each)]; });
  }
  module.removeUnused();
}

}  // namespace farfield::ir
