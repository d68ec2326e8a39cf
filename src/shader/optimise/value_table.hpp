#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "shader/ir.hpp"

namespace farfield::ir {

/// Rebuilds a function's body with value numbering: an expression that a scope around the present
/// one has computed is not computed again. It also puts each expression before the outermost
/// loop in which its operands do not change.
class ValueTable {
 public:
  ValueTable(Module& module, const Function& function);

  /// Adds an instruction just as it is, at the present place.
  void append(Instruction instruction);
  /// Returns the id that holds the value of a pure instruction.
  Id compute(Instruction instruction);
  /// The same for a load, from memory that stays as it is for as long as `version` does.
  Id load(Instruction load, Id version);
  /// Stands for the contents of some memory from here on.
  Id newVersion();

  /// What is computed in a scope is forgotten at its end.
  void openScope() { scopes_.emplace_back(); }
  void closeScope();
  /// The last instruction so far is the branch into the loop. A loop is a scope too.
  void openLoop();
  void closeLoop();

  /// Whether a value is from this scope or one around it, given that none has opened since.
  bool isInScope(Id value) const { return placeOf(value).scope < scopes_.size(); }
  /// Whether a value is computed before the innermost loop.
  bool isInvariant(Id value) const { return placeOf(value).loop + 1 < loops_.size(); }
  const Instruction& definition(Id value) const;

  std::vector<Instruction> finish();

 private:
  using Key = std::vector<Word>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  /// Indices into `loops_` and `scopes_`.
  struct Place {
    std::size_t loop = 0;
    std::size_t scope = 0;
    const Instruction* definition = nullptr;
  };
  /// The function itself is the outermost.
  struct Loop {
    std::vector<Instruction*> code;
    Instruction* entry = nullptr;
    std::size_t scopeAround = 0;
  };

  Place placeOf(Id value) const { return value < places_.size() ? places_[value] : Place{}; }
  void setPlace(Id value, const Place& place);
  std::size_t outermostLoopFor(const Instruction& instruction, Id version) const;
  Id put(Instruction instruction, std::size_t loop);
  Id remember(Key key, Id value);

  Module& module_;
  std::deque<Instruction> instructions_;
  std::vector<Place> places_;
  std::vector<Loop> loops_{1};
  std::vector<std::vector<Key>> scopes_{1};
  std::unordered_map<Key, Id, KeyHash> known_;
};

}  // namespace farfield::ir
