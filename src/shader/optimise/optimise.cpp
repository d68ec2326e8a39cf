#include "shader/optimise/optimise.hpp"

namespace farfield::ir {

void optimise(Module& module) {
  inlineCalls(module);
  splitVariables(module);
  removeRedundancy(module);
  removeDeadCode(module);
  // An index that was a parameter may be a constant now.
  if (!splitVariables(module)) return;
  removeRedundancy(module);
  removeDeadCode(module);
}

}  // namespace farfield::ir
