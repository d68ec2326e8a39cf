#include "shader/loop_finder.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Word;

std::optional<bool> compare(spv::Op op, Word a, Word b) {
  const auto signedA = static_cast<std::int32_t>(a);
  const auto signedB = static_cast<std::int32_t>(b);
  switch (op) {
    case spv::OpINotEqual:
      return a != b;
    case spv::OpULessThan:
      return a < b;
    case spv::OpULessThanEqual:
      return a <= b;
    case spv::OpUGreaterThan:
      return a > b;
    case spv::OpSLessThan:
      return signedA < signedB;
    case spv::OpSLessThanEqual:
      return signedA <= signedB;
    case spv::OpSGreaterThan:
      return signedA > signedB;
    case spv::OpSGreaterThanEqual:
      return signedA >= signedB;
    default:
      return std::nullopt;
  }
}

bool is(const Instruction& instruction, spv::Op op, Id firstOperand) {
  return instruction.op == op && instruction.operands[0] == firstOperand;
}

std::optional<Word> constantOf(const ir::Module& module, Id id) {
  const Instruction* constant = module.findGlobal(id);
  if (!constant || constant->op != spv::OpConstant) return std::nullopt;
  return constant->operands[0];
}

/// The constant in `result = load(counter) OP constant`, two instructions long.
std::optional<Word> constantAppliedTo(const ir::Module& module, Id counter,
                                      std::span<const Instruction> code) {
  const std::vector<Word>& operands = code[1].operands;
  if (!is(code[0], spv::OpLoad, counter) || operands.size() != 2 || operands[0] != code[0].result) {
    return std::nullopt;
  }
  return constantOf(module, operands[1]);
}

bool onlyLoads(std::span<const Instruction> code, Id variable) {
  return std::ranges::all_of(code, [&](const Instruction& instruction) {
    bool uses = false;
    ir::forEachId(instruction, [&](Id id) { uses = uses || id == variable; });
    return !uses || instruction.op == spv::OpLoad;
  });
}

/// What the straight code at the top of a loop says about its counter.
class LoopTest {
 public:
  LoopTest(const ir::Module& module, std::span<const Instruction> code, Id counter)
      : module_(module), code_(code), counter_(counter) {}

  /// Whether `condition` must be false when the counter has this value.
  bool fails(Id condition, Word value) const {
    const Instruction* test = find(condition);
    if (!test || test->operands.size() != 2) return false;
    const Id left = test->operands[0];
    const Id right = test->operands[1];
    if (test->op == spv::OpLogicalAnd) return fails(left, value) || fails(right, value);
    const Instruction* load = find(left);
    if (!load || !is(*load, spv::OpLoad, counter_)) return false;
    const auto failsAgainst = [&](Id bound) {
      const std::optional<Word> constant = constantOf(module_, bound);
      return constant && compare(test->op, value, *constant) == false;
    };
    const Instruction* bound = find(right);
    const bool isCapped = test->op == spv::OpSLessThan && bound && bound->op == spv::OpExtInst &&
                          bound->operands[1] == GLSLstd450SMin;
    return isCapped ? failsAgainst(bound->operands[2]) || failsAgainst(bound->operands[3])
                    : failsAgainst(right);
  }

 private:
  const Instruction* find(Id id) const {
    const auto found = std::ranges::find(code_, id, &Instruction::result);
    return found == code_.end() ? nullptr : &*found;
  }

  const ir::Module& module_;
  std::span<const Instruction> code_;
  Id counter_;
};

/// Recognises `for (int i = FIRST; i < min(n, LAST) && other; i += STEP)` and its like:
///
///     store, branch
///     header: label, loop merge, branch
///     label, the test, conditional branch
///     ...
///     continue: label, load, add, store, branch
std::optional<int> countTrips(const ir::Module& module, std::span<const Instruction> body,
                              const std::unordered_set<Id>& locals, const Loop& loop,
                              int maxTrips) {
  constexpr std::size_t kHead = 4;
  constexpr std::size_t kTail = 5;
  const std::span code = body.subspan(loop.header, loop.merge - loop.header);
  const Instruction& start = body[loop.header - 2];
  if (code.size() <= kHead + kTail || start.op != spv::OpStore) return std::nullopt;

  const Id counter = start.operands[0];
  const std::span tail = code.last(kTail);
  const std::optional<Word> first = constantOf(module, start.operands[1]);
  const std::optional<Word> step = constantAppliedTo(module, counter, tail.subspan(1));
  if (!locals.contains(counter) || !first || !step) return std::nullopt;

  // The first instruction without a result ends the straight code.
  const auto exit = std::ranges::find(code.subspan(kHead), Id{0}, &Instruction::result);
  const bool testEndsLoop =
      exit->op == spv::OpBranchConditional && exit->operands[2] == body[loop.merge].result;
  const bool everyTripSteps = tail[0].result == code[1].operands[1] &&
                              (tail[2].op == spv::OpIAdd || tail[2].op == spv::OpISub) &&
                              is(tail[3], spv::OpStore, counter) &&
                              tail[3].operands[1] == tail[2].result;
  if (!testEndsLoop || !everyTripSteps || !onlyLoads(code.first(code.size() - kTail), counter)) {
    return std::nullopt;
  }

  const LoopTest test(module, {code.begin() + kHead, exit}, counter);
  Word value = *first;
  for (int trips = 0; trips <= maxTrips; ++trips) {
    if (test.fails(exit->operands[0], value)) return trips;
    value = tail[2].op == spv::OpIAdd ? value + *step : value - *step;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Loop> findLoops(const ir::Module& module, const ir::Function& function, int maxTrips) {
  const std::vector<Instruction>& body = function.body;
  std::unordered_map<Id, std::size_t> labels;
  std::unordered_set<Id> locals;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i].op == spv::OpLabel) labels[body[i].result] = i;
    if (body[i].op == spv::OpVariable) locals.insert(body[i].result);
  }

  std::vector<Loop> loops;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i].op != spv::OpLoopMerge) continue;
    Loop loop{.header = i - 1, .merge = labels.at(body[i].operands[0])};
    loop.trips = countTrips(module, body, locals, loop, maxTrips);
    loops.push_back(loop);
  }
  return loops;
}

}  // namespace farfield
