// Inlining, callees first. A driver inlines every call anyway; doing it here lets the other passes
// see through calls.

#include <algorithm>
#include <optional>
#include <utility>

#include "shader/back_end.hpp"
#include "shader/optimise/optimise.hpp"

namespace farfield::ir {
namespace {

/// In instructions: of a function with several callers, and of all that is copied. They bound the
/// text for the driver, and the time that a long chain of calls takes.
constexpr std::size_t kLargestRepeated = 3000;
constexpr std::size_t kMostCopied = 500'000;
/// SPIRV-Cross recurses once for each block of a function.
constexpr std::size_t kMostBlocks = 1500;
/// Each nests the rest of its function one level deeper.
constexpr std::size_t kMostEarlyReturns = 8;

bool isReturn(const Instruction& each) {
  return each.op == spv::OpReturn || each.op == spv::OpReturnValue;
}

std::size_t blocksOf(const Function& function) {
  return static_cast<std::size_t>(
      std::ranges::count(function.body, spv::OpLabel, &Instruction::op));
}

/// The OpSelectionMerge of each `if (...) { ...; return; }` at the top level of a function.
/// Nothing if it has any other return before its end.
std::optional<std::vector<Instruction*>> earlyReturnsOf(std::vector<Instruction>& body) {
  std::vector<Instruction*> found;
  for (auto at = body.begin(); at != body.end(); ++at) {
    if (at->op != spv::OpSelectionMerge && at->op != spv::OpLoopMerge) continue;
    const auto merge = std::ranges::find(at, body.end(), at->operands[0], &Instruction::result);
    if (const auto exit = std::find_if(at, merge, isReturn); exit != merge) {
      const bool hasNoElse =
          at[1].op == spv::OpBranchConditional && at[1].operands[2] == merge->result;
      if (at->op != spv::OpSelectionMerge || !hasNoElse || exit + 1 != merge) return std::nullopt;
      found.push_back(&*at);
    }
    at = merge;
  }
  if (!isReturn(body.back()) || found.size() > kMostEarlyReturns) return std::nullopt;
  return found;
}

/// Makes what follows each early return its `else`. Returns whether the only return is now last.
bool mergeReturns(Module& module, Function& function) {
  const std::optional<std::vector<Instruction*>> early = earlyReturnsOf(function.body);
  if (!early || early->empty()) return early.has_value();
  std::vector<Id> merges;
  for (Instruction* header : *early) merges.push_back(header->operands[0] = module.newId());

  const bool hasResult = function.returnType != module.voidType();
  std::vector<Instruction> variables;
  const Id result =
      hasResult ? Builder{module, variables, function.line}.variable(function.returnType) : 0;
  std::size_t returns = 0;
  Builder out{module, function.body, function.line};
  for (Instruction& each : std::exchange(function.body, {})) {
    if (!isReturn(each)) {
      function.body.push_back(std::move(each));
      continue;
    }
    if (hasResult) out.statement(spv::OpStore, {result, each.operands[0]});
    out.statement(spv::OpBranch, {merges[std::min(returns++, merges.size() - 1)]});
  }
  for (std::size_t i = merges.size(); i-- > 0;) {
    function.body.push_back({spv::OpLabel, 0, merges[i]});
    if (i > 0) out.statement(spv::OpBranch, {merges[i - 1]});
  }
  if (hasResult) {
    out.statement(spv::OpReturnValue, {out.value(spv::OpLoad, function.returnType, {result})});
  } else {
    out.statement(spv::OpReturn);
  }
  function.declare(variables);
  return true;
}

class Inliner {
 public:
  explicit Inliner(Module& module) : module_(module) {
    for (Function& function : module.functions) {
      callees_[function.id].function = &function;
      for (const Instruction& call : function.body) {
        if (call.op == spv::OpFunctionCall) ++callees_[call.operands[0]].calls;
      }
    }
  }

  void flatten(Function& function) {
    std::vector<Instruction> variables;
    std::unordered_map<Id, Id> results;
    // SPIRV-Cross repeats a loop's continue block wherever it is reached, so that stays one block.
    std::unordered_map<Id, bool> startsContinuing;
    bool isContinuing = false;
    std::size_t blocks = blocksOf(function);
    for (Instruction& each : std::exchange(function.body, {})) {
      rename(each, results);
      if (each.op == spv::OpLoopMerge) {
        startsContinuing[each.operands[0]] = false;
        startsContinuing[each.operands[1]] = true;
      } else if (each.op == spv::OpLabel && startsContinuing.contains(each.result)) {
        isContinuing = startsContinuing[each.result];
      } else if (each.op == spv::OpFunctionCall) {
        const Callee& callee = prepare(each.operands[0]);
        const bool fits =
            callee.blocks == 1 || (!isContinuing && blocks + callee.blocks <= kMostBlocks);
        if (fits && isWorthCopying(callee)) {
          blocks += callee.blocks - 1;
          results[each.result] = copy(*callee.function, each, function.body, variables);
          continue;
        }
      }
      function.body.push_back(std::move(each));
    }
    function.declare(variables);
  }

 private:
  struct Callee {
    Function* function = nullptr;
    int calls = 0;
    bool isPrepared = false;
    bool canBeCopied = false;
    std::size_t blocks = 0;
  };

  static void rename(Instruction& instruction, const std::unordered_map<Id, Id>& names) {
    forEachId(instruction, [&](Id& id) {
      if (const auto found = names.find(id); found != names.end()) id = found->second;
    });
  }

  const Callee& prepare(Id id) {
    Callee& callee = callees_.at(id);
    if (std::exchange(callee.isPrepared, true)) return callee;
    Function& function = *callee.function;
    callee.canBeCopied = function.signature != kLeastAmongLanes && mergeReturns(module_, function);
    flatten(function);
    callee.blocks = blocksOf(function);
    return callee;
  }

  bool isWorthCopying(const Callee& callee) const {
    const std::size_t size = callee.function->body.size();
    return callee.canBeCopied && copied_ + size <= kMostCopied &&
           (callee.calls == 1 || size <= kLargestRepeated);
  }

  /// Returns what stands for the call's result.
  Id copy(const Function& callee, const Instruction& call, std::vector<Instruction>& body,
          std::vector<Instruction>& variables) {
    copied_ += callee.body.size();
    std::unordered_map<Id, Id> names(callee.body.size());
    for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
      names[callee.parameters[i].result] = call.operands[i + 1];
    }
    for (const Instruction& each : callee.body) {
      if (each.result != 0) names[each.result] = module_.newId();
    }
    for (Instruction each : std::span(callee.body).subspan(1)) {
      rename(each, names);
      if (isReturn(each)) return each.operands.empty() ? 0 : each.operands[0];
      if (each.op == spv::OpVariable) {
        module_.annotate(names[each.result]).name = module_.annotations(each.result).name;
      }
      if (each.result != 0) each.result = names[each.result];
      (each.op == spv::OpVariable ? variables : body).push_back(std::move(each));
    }
    return 0;
  }

  Module& module_;
  std::unordered_map<Id, Callee> callees_;
  std::size_t copied_ = 0;
};

}  // namespace

void inlineCalls(Module& module) {
  Inliner(module).flatten(module.function(module.entryPoint));
  module.removeUnused();
}

}  // namespace farfield::ir
