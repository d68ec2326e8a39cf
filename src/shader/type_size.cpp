#include "shader/type_size.hpp"

namespace farfield::ir {
namespace {

bool fitsIn(const Module& module, Id type, int& room) {
  if (module.partType(type) == type) return --room >= 0;
  for (int i = 0; i < module.partCount(type); ++i) {
    if (!fitsIn(module, module.partType(type, i), room)) return false;
  }
  return true;
}

}  // namespace

bool holdsAtMost(const Module& module, Id type, int scalars) {
  return fitsIn(module, type, scalars);
}

}  // namespace farfield::ir
