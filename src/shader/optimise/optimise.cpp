#include "shader/optimise/optimise.hpp"

namespace farfield::ir {

void optimise(Module& module, const DriverTraits& traits) {
  inlineCalls(module);
  splitVariables(module);
  removeRedundancy(module, traits.repeatsInvariants);
  removeDeadCode(module);
  // An index that was a parameter may be a constant now.
  if (!splitVariables(module)) return;
  removeRedundancy(module, traits.repeatsInvariants);
  removeDeadCode(module);
}

}  // namespace farfield::ir
