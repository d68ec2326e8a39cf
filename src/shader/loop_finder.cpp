#include "shader/loop_finder.hpp"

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

/// The constant in `result = load(counter) OP constant`, two instructions long.
std::optional<Word> constantAppliedTo(const ir::Module& module, Id counter,
                                      std::span<const Instruction> code) {
  const std::vector<Word>& operands = code[1].operands;
  if (!is(code[0], spv::OpLoad, counter) || operands.size() != 2 || operands[0] != code[0].result) {
    return std::nullopt;
  }
  const Instruction* constant = module.findGlobal(operands[1]);
  if (!constant || constant->op != spv::OpConstant) return std::nullopt;
  return constant->operands[0];
}

bool onlyLoads(std::span<const Instruction> code, Id variable) {
  return std::ranges::all_of(code, [&](const Instruction& instruction) {
    bool uses = false;
    ir::forEachId(instruction, [&](Id id) { uses = uses || id == variable; });
    return !uses || instruction.op == spv::OpLoad;
  });
}

/// Recognises `for (int i = FIRST; i < LAST; i += STEP)` and its like:
///
///     store, branch
///     header: label, loop merge, branch
///     label, load, compare, conditional branch
///     ...
///     continue: label, load, add, store, branch
std::optional<int> countTrips(const ir::Module& module, std::span<const Instruction> body,
                              const std::unordered_set<Id>& locals, const Loop& loop,
                              int maxTrips) {
  constexpr std::size_t kHead = 7;
  constexpr std::size_t kTail = 5;
  const std::span code = body.subspan(loop.header, loop.merge - loop.header);
  const Instruction& start = body[loop.header - 2];
  if (code.size() < kHead + kTail || start.op != spv::OpStore) return std::nullopt;

  const Id counter = start.operands[0];
  const std::span test = code.subspan(4, 3);
  const std::span tail = code.last(kTail);
  const Instruction* first = module.findGlobal(start.operands[1]);
  const std::optional<Word> last = constantAppliedTo(module, counter, test);
  const std::optional<Word> step = constantAppliedTo(module, counter, tail.subspan(1));
  if (!locals.contains(counter) || !first || first->op != spv::OpConstant || !last || !step) {
    return std::nullopt;
  }
  const bool testEndsLoop = is(test[2], spv::OpBranchConditional, test[1].result) &&
                            test[2].operands[2] == body[loop.merge].result;
  const bool everyTripSteps = tail[0].result == code[1].operands[1] &&
                              (tail[2].op == spv::OpIAdd || tail[2].op == spv::OpISub) &&
                              is(tail[3], spv::OpStore, counter) &&
                              tail[3].operands[1] == tail[2].result;
  if (!testEndsLoop || !everyTripSteps || !onlyLoads(code.first(code.size() - kTail), counter)) {
    return std::nullopt;
  }

  Word value = first->operands[0];
  for (int trips = 0; trips <= maxTrips; ++trips) {
    if (compare(test[1].op, value, *last) == false) return trips;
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
