#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "shader/cpu/handlers.hpp"

namespace farfield::cpu {

/// The scalars of a value, in order.
using Registers = std::vector<Register>;
/// A place in the code: the id of a SPIR-V block or function.
using Label = Word;

/// Collects steps, then removes the copies and unused results that make up most of them.
class Assembler {
 public:
  Assembler();

  /// Consecutive ones.
  Registers allocate(std::size_t count);
  Register constant(Word value);
  std::optional<Word> valueOf(Register index) const;

  /// A step whose only effect is its result.
  Register compute(Handler run, Register a, Register b = kZero, Register c = kZero);
  Register compute(spv::Op op, Register a, Register b = kZero, Register c = kZero);
  void copy(const Registers& to, const Registers& from);
  /// Copies to new registers.
  Registers snapshot(const Registers& from);
  void effect(Handler run, Register a = kZero, Register b = kZero, Register c = kZero);
  void jump(Handler run, Label target, Register a = kZero, Register b = kZero);
  void place(Label label);

  /// Sets the program's steps and registers.
  void finish(Program& program);

 private:
  enum class Kind { Compute, Effect, Jump, Place };
  struct Entry {
    Kind kind = Kind::Compute;
    Step step;
  };

  void removeIdleJumps();
  void propagateCopies();
  void removeUnusedResults();

  const Handler copy_ = handlerFor(spv::OpCopyObject);
  std::vector<Entry> entries_;
  std::vector<Word> registers_;
  std::vector<bool> isConstant_;
  std::unordered_map<Word, Register> constants_;
};

}  // namespace farfield::cpu
