#include "shader/loop_guard.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "shader/front_end.hpp"
#include "shader/ir_import.hpp"
#include "shader/loop_finder.hpp"
#include "shader/loop_status.hpp"

namespace farfield {
namespace {

using ir::Function;
using ir::Id;
using ir::Instruction;

/// Counted loops get no extra exit, which would keep drivers from unrolling them, while they and
/// the counted loops inside them come to at most this many iterations.
constexpr int kMaxUncheckedTrips = 512;

constexpr std::string_view kAskToResume = "void askToResume(bool)";

bool hasLoop(const Function& function) {
  return std::ranges::count(function.body, spv::OpLoopMerge, &Instruction::op) > 0;
}

/// The functions of shaders/math/loop_guard.glsl, brought in as they are needed.
class Runtime {
 public:
  Runtime(ir::Module& module, bool driverLimitsLoops)
      : module_(module), driverLimitsLoops_(driverLimitsLoops) {}

  Id import(std::string_view signature) {
    if (!importer_) {
      library_ = &compileLibrary("shaders/math/loop_guard.glsl",
                                 fmt::format("#define LIMITS_LOOPS {:d}\n#define LOOP_FUEL {}\n",
                                             driverLimitsLoops_, kLoopFuel));
      importer_.emplace(module_, *library_);
    }
    return importer_->import(library_->findFunction(signature)->id);
  }

  Id call(ir::Builder& out, std::string_view signature, std::vector<Id> arguments = {}) {
    auto [known, isNew] = callees_.try_emplace(signature);
    if (isNew) known->second = &module_.function(import(signature));
    arguments.insert(arguments.begin(), known->second->id);
    return out.value(spv::OpFunctionCall, known->second->returnType, std::move(arguments));
  }

 private:
  ir::Module& module_;
  bool driverLimitsLoops_;
  const ir::Module* library_ = nullptr;
  std::optional<ir::Importer> importer_;
  std::map<std::string_view, const Function*> callees_;
};

/// Rewrites a user's code so that every iteration burns fuel and long loops end without it.
class FuelMeter {
 public:
  FuelMeter(ir::Module& module, Runtime& runtime) : module_(module), runtime_(runtime) {
    for (Function& function : module.functions) functions_[function.id] = &function;
  }

  std::vector<SourceLocation> meter(std::span<const Id> entries) {
    for (const Id entry : entries) {
      if (functions_.contains(entry)) survey(entry);
    }
    for (const auto& [id, function] : functions_) {
      if (!surveys_.contains(id)) refuelBeforeCalls(*function);
    }
    if (!anyChecked_) return {};
    for (const auto& [id, found] : surveys_) meterLoops(*functions_[id], found);
    return std::move(places_);
  }

 private:
  struct Survey {
    std::vector<Loop> loops;
    /// For each loop, whether it must leave when the fuel is gone.
    std::vector<bool> checked;
    /// Whether it, or a function it calls, has such a loop.
    bool canRunDry = false;
    /// How many iterations one call can make with no check, up to just past the limit.
    int uncheckedTrips = 0;
  };

  const Survey& survey(Id id) {
    if (const auto known = surveys_.find(id); known != surveys_.end()) return known->second;
    const std::vector<Instruction>& body = functions_.at(id)->body;
    Survey found{.loops = findLoops(module_, *functions_.at(id), kMaxUncheckedTrips)};
    found.checked.resize(found.loops.size());

    struct Scope {
      std::size_t loop = 0;
      int trips = 0;
    };
    std::vector<Scope> open(1);
    const auto addTrips = [&](int trips) {
      open.back().trips = std::min(open.back().trips + trips, kMaxUncheckedTrips + 1);
    };
    for (std::size_t i = 0, next = 0; i < body.size(); ++i) {
      if (open.size() > 1 && found.loops[open.back().loop].merge == i) {
        const Scope ended = open.back();
        open.pop_back();
        const int trips =
            found.loops[ended.loop].trips.value_or(kMaxUncheckedTrips + 1) * (1 + ended.trips);
        if (trips <= kMaxUncheckedTrips) {
          addTrips(trips);
        } else {
          found.checked[ended.loop] = found.canRunDry = anyChecked_ = true;
        }
      }
      if (body[i].op == spv::OpLoopMerge) open.push_back({.loop = next++});
      if (body[i].op == spv::OpFunctionCall) {
        const Survey& callee = survey(body[i].operands[0]);
        addTrips(callee.uncheckedTrips);
        found.canRunDry = found.canRunDry || callee.canRunDry;
      }
    }
    found.uncheckedTrips = open.back().trips;
    return surveys_[id] = std::move(found);
  }

  void refuelBeforeCalls(Function& function) {
    for (Instruction& instruction : std::exchange(function.body, {})) {
      if (instruction.op == spv::OpFunctionCall) {
        const auto callee = surveys_.find(instruction.operands[0]);
        ir::Builder out{module_, function.body, instruction.line};
        if (callee != surveys_.end() && callee->second.canRunDry) {
          runtime_.call(out, "void refuel()");
        }
      }
      function.body.push_back(std::move(instruction));
    }
  }

  void meterLoops(Function& function, const Survey& found) {
    const std::vector<Instruction> old = std::exchange(function.body, {});
    std::set<Id> newlyReachable;
    std::size_t next = 0;
    for (std::size_t i = 0; i < old.size(); ++i) {
      ir::Builder out{module_, function.body, old[i].line};
      if (next < found.loops.size() && found.loops[next].header == i + 1) {
        const std::span head = std::span(old).subspan(i, 4);
        if (found.checked[next++]) {
          copyCheckedHead(out, head);
          newlyReachable.insert(head[2].operands[0]);
        } else {
          function.body.insert(function.body.end(), head.begin(), head.end() - 1);
          startBlockAfterHeader(out);
          runtime_.call(out, "bool burnFuel()");
          function.body.push_back(head[3]);
        }
        i += head.size() - 1;
      } else if (old[i].op == spv::OpUnreachable && newlyReachable.contains(old[i - 1].result)) {
        out.returnZero(function.returnType);
      } else {
        function.body.push_back(old[i]);
      }
    }
  }

  /// `head` is the branch into the loop, then the header's label, OpLoopMerge and branch.
  void copyCheckedHead(ir::Builder out, std::span<const Instruction> head) {
    const Id fuelAtStart = runtime_.call(out, "int fuelLeft()");
    out.body.insert(out.body.end(), head.begin(), head.end() - 1);
    places_.push_back(module_.locate(head[2].line));

    startBlockAfterHeader(out);
    const Id fuelled = module_.newId();
    const Id dry = module_.newId();
    const Id hasFuel = runtime_.call(out, "bool burnFuel()");
    out.statement(spv::OpSelectionMerge, {fuelled, spv::SelectionControlMaskNone});
    out.statement(spv::OpBranchConditional, {hasFuel, fuelled, dry});
    out.body.push_back({.op = spv::OpLabel, .result = dry});
    runtime_.call(out, "void blameLoop(uint, int)",
                  {module_.uintConstant(static_cast<ir::Word>(places_.size())), fuelAtStart});
    out.statement(spv::OpBranch, {head[2].operands[0]});
    out.body.push_back({.op = spv::OpLabel, .result = fuelled});
    out.body.push_back(head[3]);
  }

  void startBlockAfterHeader(ir::Builder& out) {
    const Id label = module_.newId();
    out.statement(spv::OpBranch, {label});
    out.body.push_back({.op = spv::OpLabel, .result = label});
  }

  ir::Module& module_;
  Runtime& runtime_;
  std::map<Id, Function*> functions_;
  std::map<Id, Survey> surveys_;
  bool anyChecked_ = false;
  std::vector<SourceLocation> places_;
};

void defineLoopControl(ir::Module& module, Runtime& runtime) {
  std::map<Id, Id> definitions;
  for (const Function& function : module.functions) {
    if (isLoopControl(function)) definitions[function.id] = runtime.import(function.signature);
  }
  for (Function& function : module.functions) {
    for (Instruction& call : function.body) {
      if (call.op != spv::OpFunctionCall || !definitions.contains(call.operands[0])) continue;
      call.operands[0] = definitions[call.operands[0]];
    }
  }
}

/// A new entry point calls the old, so the guards run however that returns.
void wrapEntryPoint(ir::Module& module, Runtime& runtime, bool fuel, bool canary) {
  Function& inner = module.function(module.entryPoint);
  Function outer{.id = module.newId(),
                 .returnType = inner.returnType,
                 .signature = std::exchange(inner.signature, "void unguardedMain()"),
                 .body = {{.op = spv::OpLabel, .result = module.newId()}},
                 .line = inner.line};
  ir::Builder out{module, outer.body, outer.line};
  if (fuel) runtime.call(out, "void startFuel()");
  out.value(spv::OpFunctionCall, inner.returnType, {inner.id});
  if (fuel) runtime.call(out, "void reportCulprit()");
  if (canary) runtime.call(out, "void reportCutOff()");
  out.statement(spv::OpReturn);
  module.entryPoint = outer.id;
  module.functions.push_back(std::move(outer));
}

}  // namespace

bool isLoopControl(const Function& function) {
  return function.body.empty() &&
         (function.signature == "bool loopsCutShort()" || function.signature == "bool resuming()" ||
          function.signature == kAskToResume);
}

std::vector<SourceLocation> guardLoops(ir::Module& module, std::span<const Id> userEntries,
                                       bool driverLimitsLoops) {
  const bool resumes = std::ranges::any_of(module.functions, [](const Function& function) {
    return isLoopControl(function) && function.signature == kAskToResume;
  });
  const bool canary =
      driverLimitsLoops && !resumes && std::ranges::any_of(module.functions, hasLoop);

  Runtime runtime(module, driverLimitsLoops);
  std::vector<SourceLocation> places = FuelMeter(module, runtime).meter(userEntries);
  defineLoopControl(module, runtime);
  if (canary || !places.empty()) wrapEntryPoint(module, runtime, !places.empty(), canary);
  module.removeUnused();
  return places;
}

}  // namespace farfield
