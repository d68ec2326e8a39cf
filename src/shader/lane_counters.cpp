#include "shader/lane_counters.hpp"

#include <algorithm>
#include <utility>

#include "shader/front_end.hpp"
#include "shader/ir_import.hpp"
#include "shader/lower_rewriter.hpp"
#include "shader/optimise/effects.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;

/// Mesa's own limit.
constexpr ir::Word kMostUnrolled = 32;

/// Whether an instruction is cheaper if its operands are the same in all lanes.
bool prefersUniforms(const ir::Module& module, const Instruction& each) {
  if (each.op >= spv::OpIEqual && each.op <= spv::OpSLessThanEqual) {
    return std::ranges::any_of(each.operands, [&](Id id) {
      return literalOf(module, id).value_or(kMostUnrolled + 1) <= kMostUnrolled;
    });
  }
  return each.op == spv::OpAccessChain || each.op == spv::OpImageFetch ||
         each.op == spv::OpImageRead || each.op == spv::OpFunctionCall;
}

/// The backward slice of those instructions, indexed by id. It stops at floats, which seldom make
/// an address that is the same in all lanes.
std::vector<bool> betterUniform(const ir::Module& module, const ir::Pointers& pointers) {
  std::vector<std::vector<const Instruction*>> sources(module.bound());
  std::vector<const Instruction*> pending;
  for (const ir::Function& function : module.functions) {
    for (const Instruction& each : function.body) {
      if (prefersUniforms(module, each)) pending.push_back(&each);
      if (each.type != 0 && module.global(each.type).op == spv::OpTypeFloat) continue;
      sources[each.op == spv::OpStore ? pointers.rootOf(each.operands[0]) : each.result].push_back(
          &each);
    }
  }
  std::vector<bool> found(module.bound());
  while (!pending.empty()) {
    const Instruction* user = pending.back();
    pending.pop_back();
    ir::forEachId(*user, [&](Id id) {
      if (!found[id]) pending.insert(pending.end(), sources[id].begin(), sources[id].end());
      found[id] = true;
    });
  }
  return found;
}

/// The variables that some loop stores to.
std::set<Id> storedInLoops(const ir::Module& module, const ir::Pointers& pointers) {
  std::set<Id> stored;
  for (const ir::Function& function : module.functions) {
    for (auto at = function.body.begin(); at != function.body.end(); ++at) {
      if (at->op != spv::OpLoopMerge) continue;
      const auto merge =
          std::ranges::find(at, function.body.end(), at->operands[0], &Instruction::result);
      stored.merge(pointers.storedBy({std::exchange(at, merge), merge}));
    }
  }
  return stored;
}

}  // namespace

void giveLanesTheirOwnCounters(ir::Module& module) {
  const Id word = module.uintType();
  const Id numbers[] = {word, module.intType(), module.floatType()};
  const ir::Pointers pointers(module);
  const std::vector<bool> isBetterUniform = betterUniform(module, pointers);
  const std::set<Id> carried = storedInLoops(module, pointers);
  const Id zero = module.addVariable(module.pointerType(spv::StorageClassPrivate, word), {"lane"});

  bool isUsed = false;
  for (ir::Function& function : module.functions) {
    for (Instruction& each : std::exchange(function.body, {})) {
      const bool startsCounter = each.op == spv::OpStore && carried.contains(each.operands[0]) &&
                                 !isBetterUniform[each.operands[0]] &&
                                 isConstant(module, each.operands[1]);
      const Id type = startsCounter ? module.global(each.operands[1]).type : 0;
      if (std::ranges::count(numbers, type) != 0) {
        ir::Builder out{module, function.body, each.line};
        const Id start = module.uintConstant(*literalOf(module, each.operands[1]));
        const Id bits =
            out.value(spv::OpBitwiseXor, word, {start, out.value(spv::OpLoad, word, {zero})});
        each.operands[1] = type == word ? bits : out.value(spv::OpBitcast, type, {bits});
        isUsed = true;
      }
      function.body.push_back(std::move(each));
    }
  }
  if (!isUsed) return;

  const ir::Module& library = compileLibrary("shaders/math/loop_exit.glsl");
  const Id callee =
      ir::Importer(module, library).import(library.findFunction("uint laneZero()")->id);
  ir::Function& main = module.function(module.entryPoint);
  std::vector<Instruction> start;
  ir::Builder out{module, start, main.line};
  out.statement(spv::OpStore, {zero, out.value(spv::OpFunctionCall, word, {callee})});
  ir::prepend(main, start);
}

}  // namespace farfield
