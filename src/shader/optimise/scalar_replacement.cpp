// Scalar replacement of aggregates, so that a store to one part leaves the others known.

#include <utility>

#include "shader/optimise/effects.hpp"
#include "shader/optimise/folding.hpp"
#include "shader/optimise/optimise.hpp"
#include "shader/type_size.hpp"

namespace farfield::ir {
namespace {

/// A copy of the whole takes a load and a store for each part.
constexpr int kMostNumbers = 128;

/// Splits variables by one level.
class Splitter {
 public:
  explicit Splitter(Module& module) : module_(module) {
    for (const Instruction& global : module.globals()) consider(global);
    for (const Function& function : module.functions) {
      for (const Instruction& each : function.body) consider(each);
    }
    const Pointers pointers(module);
    for (const Function& function : module.functions) {
      for (const Instruction& each : function.body) noteUse(each, pointers);
    }
    std::erase_if(variables_, [](const auto& each) { return !each.second.gains; });
  }

  bool run() {
    if (variables_.empty()) return false;
    for (auto& [id, variable] : variables_) {
      if (variable.storage == spv::StorageClassPrivate) makeParts(id, variable, nullptr);
    }
    for (Function& function : module_.functions) rewrite(function);
    module_.removeUnused();
    return true;
  }

 private:
  struct Variable {
    Id type = 0;
    spv::StorageClass storage = spv::StorageClassFunction;
    /// A vector is better left whole, unless it is stored to in parts.
    bool gains = false;
    std::vector<Id> parts;
  };

  void consider(const Instruction& variable) {
    if (variable.op != spv::OpVariable || variable.operands.size() > 1) return;
    const auto storage = static_cast<spv::StorageClass>(variable.operands[0]);
    if (storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate) return;
    const Id type = module_.pointee(variable.type);
    if (module_.partType(type) == type || !holdsAtMost(module_, type, kMostNumbers)) return;
    variables_[variable.result] = {type, storage, module_.global(type).op != spv::OpTypeVector};
  }

  void noteUse(const Instruction& use, const Pointers& pointers) {
    const std::vector<Word>& operands = use.operands;
    if (use.op == spv::OpFunctionCall) {
      for (const Id argument : operands) variables_.erase(pointers.rootOf(argument));
    } else if (use.op == spv::OpAccessChain && !literalOf(module_, operands[1])) {
      variables_.erase(operands[0]);
    } else if (use.op == spv::OpStore && pointers.rootOf(operands[0]) != operands[0]) {
      const auto found = variables_.find(pointers.rootOf(operands[0]));
      if (found != variables_.end()) found->second.gains = true;
    }
  }

  /// Globals, if there is no function to put them in.
  void makeParts(Id id, Variable& variable, Builder* function) {
    for (int i = 0; i < module_.partCount(variable.type); ++i) {
      const Id type = module_.partType(variable.type, i);
      const Id part = function ? function->variable(type)
                               : module_.addVariable(module_.pointerType(variable.storage, type));
      module_.annotate(part).name = module_.annotations(id).name;
      variable.parts.push_back(part);
    }
  }

  void rewrite(Function& function) {
    std::unordered_map<Id, Id> partOfChain;
    for (Instruction& each : std::exchange(function.body, {})) {
      const bool isAccess =
          each.op == spv::OpLoad || each.op == spv::OpStore || each.op == spv::OpAccessChain;
      if (isAccess && partOfChain.contains(each.operands[0])) {
        each.operands[0] = partOfChain[each.operands[0]];
      }
      const auto found = variables_.find(isAccess ? each.operands[0] : each.result);
      Builder out{module_, function.body, each.line};
      if (found == variables_.end()) {
        function.body.push_back(std::move(each));
      } else if (each.op == spv::OpVariable) {
        makeParts(each.result, found->second, &out);
      } else if (each.op != spv::OpAccessChain) {
        accessAllParts(out, each, found->second);
      } else {
        const Id part = found->second.parts[*literalOf(module_, each.operands[1])];
        each.operands.erase(each.operands.begin());
        each.operands[0] = partOfChain[each.result] = part;
        if (each.operands.size() == 1) continue;
        partOfChain.erase(each.result);
        function.body.push_back(std::move(each));
      }
    }
  }

  void accessAllParts(Builder& out, const Instruction& access, const Variable& variable) {
    std::vector<Word> values;
    for (Word i = 0; i < variable.parts.size(); ++i) {
      const Id type = module_.partType(variable.type, i);
      if (access.op == spv::OpLoad) {
        values.push_back(out.value(spv::OpLoad, type, {variable.parts[i]}));
      } else {
        const Id value = out.value(spv::OpCompositeExtract, type, {access.operands[1], i});
        out.statement(spv::OpStore, {variable.parts[i], value});
      }
    }
    if (access.op != spv::OpLoad) return;
    out.body.push_back({spv::OpCompositeConstruct, access.type, access.result, values, out.line});
  }

  Module& module_;
  std::map<Id, Variable> variables_;
};

}  // namespace

bool splitVariables(Module& module) {
  bool any = false;
  while (Splitter(module).run()) any = true;
  return any;
}

}  // namespace farfield::ir
