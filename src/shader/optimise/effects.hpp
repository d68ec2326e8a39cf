#pragma once

#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "shader/ir.hpp"

namespace farfield::ir {

/// Whether the result depends on the operands alone, and nothing else comes of the instruction.
/// Once lowered, such an instruction is safe to run whatever its operands are.
bool isPure(const Instruction& instruction);

/// Alias analysis, which is simple in GLSL: two pointers overlap only if they start from the same
/// variable. It knows the pointers that the module had when it was made.
class Pointers {
 public:
  explicit Pointers(const Module& module);

  /// The variable or parameter that a pointer leads into. Zero for any other id.
  Id rootOf(Id pointer) const { return pointer < roots_.size() ? roots_[pointer] : 0; }
  /// Whether only this invocation's own code can reach it.
  bool isLocal(Id pointer) const { return kinds_[rootOf(pointer)] >= Kind::Variable; }
  /// Whether it is local, and not a parameter.
  bool isInVariable(Id pointer) const { return kinds_[rootOf(pointer)] == Kind::Variable; }
  bool isReadOnly(Id pointer) const { return kinds_[rootOf(pointer)] == Kind::ReadOnly; }

  /// The local roots that some code, or what it calls, may store to.
  std::set<Id> storedBy(std::span<const Instruction> code) const;

 private:
  enum class Kind { Other, ReadOnly, Variable, Parameter };

  void add(const Instruction& instruction);
  const std::set<Id>& globalsStoredBy(Id function);

  const Module& module_;
  std::vector<Id> roots_;
  std::vector<Kind> kinds_;
  std::unordered_map<Id, std::set<Id>> globalsStored_;
};

}  // namespace farfield::ir
