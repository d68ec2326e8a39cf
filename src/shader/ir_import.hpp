#pragma once

#include <unordered_map>
#include <vector>

#include "shader/ir.hpp"

namespace farfield::ir {

/// Copies functions and globals from one module to another with all they use, each only once.
/// Types, constants and built-in inputs that the target already has are shared.
class Importer {
 public:
  Importer(Module& target, const Module& source);

  /// The target's id for a function or global of the source. New functions go last.
  Id import(Id id);
  /// Makes `targetId` stand for `sourceId`, which is then not copied.
  void bind(Id sourceId, Id targetId) { ids_[sourceId] = targetId; }

 private:
  Id translate(Id id);
  Id copyGlobal(Instruction global);
  void copyFunction(Function function);
  Line translate(Line line);

  Module& target_;
  const Module& source_;
  std::unordered_map<Id, Id> ids_;
  std::unordered_map<Id, const Function*> uncopied_;
  std::vector<const Function*> pending_;
  std::unordered_map<int, int> files_;
};

}  // namespace farfield::ir
