#include "shader/loop_rotation.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;

/// A loop that begins with a block of straight code, which ends by leaving it or going on.
struct Rotation {
  Id header = 0;
  Id merge = 0;
  std::span<const Instruction> test;
  Id condition = 0;
  Id body = 0;
};

bool usesAnyOf(std::span<const Instruction> users, std::span<const Instruction> values) {
  std::set<Id> results;
  for (const Instruction& value : values) results.insert(value.result);
  bool found = false;
  for (const Instruction& user : users) {
    ir::forEachId(user, [&](Id id) { found = found || results.contains(id); });
  }
  return found;
}

/// Mesa 26 has miscompiled nested, rotated loops with a `continue`, and they gain little.
bool isSimple(std::span<const Instruction> body, Id continueLabel) {
  const auto goesOn = [&](const Instruction& each) {
    return each.op == spv::OpBranch && each.operands[0] == continueLabel;
  };
  const auto first = std::ranges::find_if(body, goesOn);
  return first != body.end() && (first + 1)->result == continueLabel &&
         std::ranges::count(body, spv::OpLoopMerge, &Instruction::op) == 0;
}

/// `code` starts at what may be the branch into a loop.
std::optional<Rotation> rotationAt(std::span<const Instruction> code) {
  constexpr std::size_t kTest = 5;
  if (code.size() <= kTest || code[2].op != spv::OpLoopMerge) return std::nullopt;
  const auto exit = std::ranges::find(code.subspan(kTest), Id{0}, &Instruction::result);
  const Id merge = code[2].operands[0];
  if (exit->op != spv::OpBranchConditional || exit->operands[2] != merge) return std::nullopt;
  const std::span test(code.begin() + kTest, exit);
  const std::span rest(exit + 1, std::ranges::find(code, merge, &Instruction::result));
  if (usesAnyOf(rest, test) || !isSimple(rest, code[2].operands[1])) return std::nullopt;
  return Rotation{code[1].result, merge, test, exit->operands[0], exit->operands[1]};
}

/// Returns the copy's condition.
Id copyTest(ir::Builder& out, const Rotation& loop) {
  std::map<Id, Id> copies;
  const auto copyOf = [&](Id id) { return copies.contains(id) ? copies[id] : id; };
  for (Instruction each : loop.test) {
    ir::forEachId(each, [&](Id& id) { id = copyOf(id); });
    copies[each.result] = out.value(each.op, each.type, std::move(each.operands));
  }
  return copyOf(loop.condition);
}

void startBlock(ir::Builder& out, Id label) { out.body.push_back({spv::OpLabel, 0, label}); }

void rotateLoopsIn(ir::Module& module, ir::Function& function) {
  const std::vector<Instruction> old = std::exchange(function.body, {});
  std::optional<Rotation> open;
  Id after = 0;
  for (std::size_t i = 0; i < old.size(); ++i) {
    ir::Builder out{module, function.body, old[i].line};
    if (const auto loop = rotationAt(std::span(old).subspan(i))) {
      const Id entry = module.newId();
      open = loop;
      after = module.newId();
      const Id condition = copyTest(out, *loop);
      out.statement(spv::OpSelectionMerge, {after, spv::SelectionControlMaskNone});
      out.statement(spv::OpBranchConditional, {condition, entry, after});
      startBlock(out, entry);
      for (const Instruction& each : std::span(old).subspan(i, 3)) out.body.push_back(each);
      out.statement(spv::OpBranch, {loop->body});
      i = static_cast<std::size_t>(std::to_address(loop->test.end()) - old.data());
    } else if (open && old[i].op == spv::OpBranch && old[i].operands[0] == open->header) {
      const Id condition = copyTest(out, *open);
      out.statement(spv::OpBranchConditional, {condition, open->header, open->merge});
    } else {
      out.body.push_back(old[i]);
      if (!open || old[i].result != open->merge) continue;
      out.statement(spv::OpBranch, {after});
      startBlock(out, after);
      open.reset();
    }
  }
}

}  // namespace

void rotateLoops(ir::Module& module) {
  for (ir::Function& function : module.functions) rotateLoopsIn(module, function);
}

}  // namespace farfield
