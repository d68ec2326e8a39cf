#include "shader/early_uniforms.hpp"

#include "shader/bindings.hpp"
#include "shader/lower_rewriter.hpp"
#include "shader/type_size.hpp"

namespace farfield {
namespace {

/// Anything larger is a table, of which a shader wants little.
constexpr int kMostScalarsCopied = 64;

class UniformCopier {
 public:
  explicit UniformCopier(ir::Module& module)
      : module_(module), builder_{module, copying_, module.function(module.entryPoint).line} {}

  void run() {
    for (ir::Function& function : module_.functions) {
      for (ir::Instruction& instruction : function.body) {
        if (instruction.op == spv::OpAccessChain) redirect(instruction);
      }
    }
    ir::prepend(module_.function(module_.entryPoint), copying_);
  }

 private:
  void redirect(ir::Instruction& chain) {
    const ir::Instruction* block = module_.findGlobal(chain.operands[0]);
    if (block == nullptr || block->operands[0] != spv::StorageClassUniform ||
        bindingOf(module_, *block).value().kind != Binding::Kind::UniformBuffer) {
      return;
    }
    const ir::Id copy = copyOf(*block, chain.operands[1]);
    if (copy == 0) return;
    chain.type = module_.pointerType(spv::StorageClassPrivate, module_.pointee(chain.type));
    chain.operands.erase(chain.operands.begin());
    chain.operands[0] = copy;
  }

  /// Zero if the member is too large.
  ir::Id copyOf(const ir::Instruction& block, ir::Id member) {
    const auto [known, isNew] = copies_.try_emplace({block.result, member});
    const ir::Id type =
        module_.partType(module_.pointee(block.type), module_.global(member).operands[0]);
    if (isNew && holdsAtMost(module_, type, kMostScalarsCopied)) {
      known->second =
          module_.addVariable(module_.pointerType(spv::StorageClassPrivate, type), {"early"});
      const ir::Id place =
          builder_.value(spv::OpAccessChain, module_.pointerType(spv::StorageClassUniform, type),
                         {block.result, member});
      builder_.statement(spv::OpStore, {known->second, builder_.value(spv::OpLoad, type, {place})});
    }
    return known->second;
  }

  ir::Module& module_;
  std::vector<ir::Instruction> copying_;
  ir::Builder builder_;
  std::map<std::pair<ir::Id, ir::Id>, ir::Id> copies_;
};

}  // namespace

void loadUniformsEarly(ir::Module& module) { UniformCopier(module).run(); }

}  // namespace farfield
