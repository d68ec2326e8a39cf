// Store-to-load forwarding over structured control flow. Variables stay variables: a load is
// replaced only where one value is known to reach it, so no phi is needed and loops keep their
// shape. Nothing is carried out of a loop, which old Mesa gets wrong (see shader/loop_exits.hpp).

#include <algorithm>
#include <utility>

#include "shader/optimise/effects.hpp"
#include "shader/optimise/folding.hpp"
#include "shader/optimise/optimise.hpp"
#include "shader/optimise/value_table.hpp"

namespace farfield::ir {
namespace {

class Forwarder {
 public:
  Forwarder(Module& module, const Pointers& pointers, const Function& function)
      : module_(module), pointers_(pointers), table_(module, function) {}

  void walk(std::span<Instruction> code) {
    for (std::span rest = code; !rest.empty(); rest = rest.subspan(1)) {
      Instruction& each = rest[0];
      forEachId(each, [&](Id& id) { id = replaced(id); });
      if (const auto taken = each.op == spv::OpSelectionMerge ? takenArm(rest) : std::nullopt) {
        rest = {find(rest, each.operands[0]), rest.end()};
        walk(*taken);
        continue;
      }
      if (each.op == spv::OpLabel) enterBlock(rest);
      if (each.op == spv::OpSelectionMerge) openSelection(rest);
      if (each.op == spv::OpBranchConditional && !open_.empty() && open_.back().condition == 0) {
        open_.back().condition = each.operands[0];
      }
      lastTarget_ = each.op == spv::OpBranch ? each.operands[0] : 0;
      lastOp_ = each.op;
      add(std::move(each));
    }
  }

  std::vector<Instruction> finish() { return table_.finish(); }

 private:
  /// What a variable holds: a known value, or else whatever it held when `version` was made.
  struct Contents {
    Id value = 0;
    Id version = 0;
  };
  using Variables = std::map<Id, Contents>;

  struct Construct {
    enum class Kind { If, Switch, Loop };

    Kind kind = Kind::If;
    Id merge = 0;
    /// The blocks that start an arm, a case, or the end of a round.
    std::vector<Id> arms;
    /// Of a loop or a switch: the variables stored anywhere in it.
    std::set<Id> stored;
    /// What to put back at the end of the present arm.
    Variables replaced;

    // The rest is for an `if`.
    Id condition = 0;
    /// The present arm, or -1 before the first.
    int arm = -1;
    /// What each arm stored. Nothing if it never reaches the merge block.
    std::optional<Variables> outcomes[2] = {Variables(), Variables()};
  };

  static std::span<Instruction>::iterator find(std::span<Instruction> code, Id label) {
    return std::ranges::find(code, label, &Instruction::result);
  }

  Id replaced(Id id) const {
    const auto found = replacements_.find(id);
    return found == replacements_.end() ? id : found->second;
  }

  /// What can stand in for an `if` whose condition is a constant: the arm that it takes, without
  /// its first label and last branch. `code` starts at an OpSelectionMerge.
  std::optional<std::span<Instruction>> takenArm(std::span<Instruction> code) const {
    if (code[1].op != spv::OpBranchConditional) return std::nullopt;
    const std::vector<Word>& branch = code[1].operands;
    const std::optional<Word> condition = literalOf(module_, replaced(branch[0]));
    if (!condition) return std::nullopt;
    const Id merge = code[0].operands[0];
    if (branch[2 - *condition] == merge) return std::span<Instruction>();
    const auto first = find(code, branch[2 - *condition]);
    const auto end = std::find_if(first, code.end(), [&](const Instruction& each) {
      return each.result == merge || each.result == branch[1 + *condition];
    });
    if (end[-1].op != spv::OpBranch || end[-1].operands[0] != merge) return std::nullopt;
    return std::span(first + 1, end - 1);
  }

  void add(Instruction instruction) {
    const Id result = instruction.result;
    Id value = result;
    if (instruction.op == spv::OpLoad) {
      value = load(std::move(instruction));
    } else if (isPure(instruction) && instruction.op != spv::OpAccessChain) {
      value = table_.compute(std::move(instruction));
    } else {
      noteStores(instruction);
      table_.append(std::move(instruction));
    }
    if (value != result) replacements_[result] = value;
  }

  Id load(Instruction load) {
    const Id pointer = load.operands[0];
    if (pointers_.isReadOnly(pointer)) return table_.load(std::move(load), 0);
    if (!pointers_.isLocal(pointer)) {
      table_.append(load);
      return load.result;
    }
    const Id variable = pointers_.rootOf(pointer);
    const Contents contents = variables_[variable];
    if (contents.value == 0) return table_.load(std::move(load), contents.version);
    if (pointer == variable) return contents.value;

    const std::vector<Word>& chain = table_.definition(pointer).operands;
    std::vector<Word> path{contents.value};
    for (const Id index : std::span(chain).subspan(1)) {
      const std::optional<Word> literal = literalOf(module_, index);
      if (!literal || chain[0] != variable) return table_.load(std::move(load), contents.version);
      path.push_back(*literal);
    }
    return table_.compute({spv::OpCompositeExtract, load.type, load.result, path, load.line});
  }

  void noteStores(const Instruction& instruction) {
    if (instruction.op == spv::OpFunctionCall) forget(pointers_.storedBy({&instruction, 1}));
    if (instruction.op != spv::OpStore || !pointers_.isLocal(instruction.operands[0])) return;
    const Id variable = pointers_.rootOf(instruction.operands[0]);
    set(variable, variable == instruction.operands[0] ? instruction.operands[1] : 0);
  }

  void set(Id variable, Id value) {
    Contents& contents = variables_[variable];
    if (!open_.empty()) open_.back().replaced.try_emplace(variable, contents);
    contents = {value, table_.newVersion()};
  }

  void forget(const std::set<Id>& variables) {
    for (const Id variable : variables) set(variable, 0);
  }

  std::set<Id> storedBefore(Id merge, std::span<Instruction> code) const {
    return pointers_.storedBy({code.begin(), find(code, merge)});
  }

  /// `code` starts at the OpSelectionMerge.
  void openSelection(std::span<Instruction> code) {
    Construct construct{.merge = code[0].operands[0]};
    const Instruction& branch = code[1];
    for (std::size_t i = 1; i < branch.operands.size(); ++i) {
      if (isIdOperand(branch.op, i)) construct.arms.push_back(branch.operands[i]);
    }
    if (branch.op == spv::OpSwitch) {
      construct.kind = Construct::Kind::Switch;
      construct.stored = storedBefore(construct.merge, code);
    }
    open_.push_back(std::move(construct));
    table_.openScope();
  }

  /// `code` starts at the label.
  void enterBlock(std::span<Instruction> code) {
    const Id label = code[0].result;
    if (!open_.empty() && label == open_.back().merge) {
      close(code[0].line);
    } else if (!open_.empty() && std::ranges::count(open_.back().arms, label) != 0) {
      endArm();
      table_.closeScope();
      table_.openScope();
      Construct& construct = open_.back();
      construct.arm = label == construct.arms[0] ? 0 : 1;
      forget(construct.stored);
    } else if (lastOp_ == spv::OpBranchConditional) {
      // A loop's test shares nothing with its body, so that the back end can write it as a `for`.
      table_.closeScope();
      table_.openScope();
    }
    if (code.size() == 1 || code[1].op != spv::OpLoopMerge) return;
    const std::vector<Word>& targets = code[1].operands;
    open_.push_back(
        {Construct::Kind::Loop, targets[0], {targets[1]}, storedBefore(targets[0], code)});
    table_.openLoop();
    forget(open_.back().stored);
  }

  /// Takes back what the arm stored.
  void endArm() {
    Construct& construct = open_.back();
    Variables outcome = std::exchange(construct.replaced, {});
    for (auto& [variable, contents] : outcome) std::swap(contents, variables_[variable]);
    if (construct.kind != Construct::Kind::If || construct.arm < 0) return;
    construct.outcomes[construct.arm] = std::move(outcome);
    if (lastTarget_ != construct.merge) construct.outcomes[construct.arm].reset();
  }

  void close(Line line) {
    endArm();
    const Construct construct = std::move(open_.back());
    open_.pop_back();
    construct.kind == Construct::Kind::Loop ? table_.closeLoop() : table_.closeScope();
    forget(construct.stored);

    std::set<Id> stored;
    for (const std::optional<Variables>& outcome : construct.outcomes) {
      if (!outcome) continue;
      for (const auto& each : *outcome) stored.insert(each.first);
    }
    for (const Id variable : stored) set(variable, valueAfter(construct, variable, line));
  }

  /// If-conversion, only where the selection then leaves a loop. Zero if no value is known.
  Id valueAfter(const Construct& construct, Id variable, Line line) {
    Id values[2] = {};
    for (const int arm : {0, 1}) {
      if (!construct.outcomes[arm]) continue;
      const auto stored = construct.outcomes[arm]->find(variable);
      const bool isStored = stored != construct.outcomes[arm]->end();
      const Id value = isStored ? stored->second.value : variables_[variable].value;
      if (table_.isInScope(value)) values[arm] = value;
    }
    const Id condition = construct.condition;
    if (!construct.outcomes[0] || !construct.outcomes[1]) return values[0] | values[1];

    const auto isInvariant = [&](Id id) { return id != 0 && table_.isInvariant(id); };
    if (!isInvariant(condition) || !std::ranges::all_of(values, isInvariant)) {
      return 0;
    }
    const Id type = table_.definition(values[0]).type;
    Id mask = condition;
    if (module_.global(type).op == spv::OpTypeVector) {
      const int count = module_.partCount(type);
      mask =
          table_.compute({spv::OpCompositeConstruct, module_.vectorType(module_.boolType(), count),
                          module_.newId(), std::vector<Word>(count, condition), line});
    } else if (module_.partType(type) != type) {
      return 0;
    }
    return table_.compute(
        {spv::OpSelect, type, module_.newId(), {mask, values[0], values[1]}, line});
  }

  Module& module_;
  const Pointers& pointers_;
  ValueTable table_;
  std::unordered_map<Id, Id> replacements_;
  std::unordered_map<Id, Contents> variables_;
  std::vector<Construct> open_;
  /// Where the previous instruction branched to, if it did so without a condition.
  Id lastTarget_ = 0;
  spv::Op lastOp_ = spv::OpNop;
};

}  // namespace

void removeRedundancy(Module& module) {
  const Pointers pointers(module);
  for (Function& function : module.functions) {
    Forwarder forwarder(module, pointers, function);
    forwarder.walk(function.body);
    function.body = forwarder.finish();
  }
}

}  // namespace farfield::ir
