#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "shader/ir.hpp"
#include "shader/optimise/folding.hpp"

namespace farfield::ir {

/// Puts instructions at the start of a function, after its variables.
void prepend(Function& function, const std::vector<Instruction>& instructions);

/// Rebuilds a module's functions one instruction at a time. What a visitor emits goes before the
/// instruction that it is visiting, on the same line.
class Rewriter {
 public:
  explicit Rewriter(Module& target) : module(target) {}

  /// `visit` may change the instruction and return zero, or return a value to use in its place.
  void rewrite(const std::function<Id(Instruction&)>& visit);

  /// The id of the result, which is a constant if the operands decide it.
  Id emit(spv::Op op, Id type, std::vector<Word> operands);
  /// See `ir::fold`.
  Id fold(Instruction& instruction);
  void store(Id pointer, Id value);
  /// A component, column, element or member. Every part of a scalar is the scalar.
  Id part(Id value, int index);
  /// A value of `type` whose parts are `partAt(index)`.
  Id assemble(Id type, const std::function<Id(int)>& partAt);

  const Instruction& definition(Id value) const;
  Id typeOf(Id value) const { return definition(value).type; }
  /// The bits of a scalar constant. True is one.
  std::optional<Word> literal(Id value) const { return literalOf(module, value); }
  bool isConstant(Id value) const { return ir::isConstant(module, value); }

  spv::Op kindOf(Id type) const { return module.global(type).op; }
  /// Whether a type is a float or a vector of them.
  bool isFloat(Id type) const;
  /// Whether a type, or one of its parts at any depth, passes the test.
  bool contains(Id type, const std::function<bool(const Instruction&)>& test) const;

  Module& module;

 private:
  void rewrite(Function& function, const std::function<Id(Instruction&)>& visit);
  Id append(Instruction instruction);
  void dropUnusedValues();

  std::vector<Instruction> body_;
  std::unordered_map<Id, Instruction> definitions_;
  /// Results of `emit`, which have no side effects.
  std::vector<bool> emitted_;
  Line line_;
};

}  // namespace farfield::ir
