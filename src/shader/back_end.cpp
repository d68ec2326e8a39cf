#include "shader/back_end.hpp"

#include <fmt/format.h>
#include <spirv_cross/spirv_glsl.hpp>

#include <algorithm>
#include <cstdlib>

#include "shader/compiler.hpp"

namespace farfield {
namespace {

/// The driver's preprocessor knows whether lanes can vote.
constexpr const char* kLanesHeader =
    R"(#if defined(GL_ARB_shader_ballot) && defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
uint LEAST_AMONG_LANES(uint value) {
  uint least = readFirstInvocationARB(value);
  while (true) {
    uvec2 lower = unpackUint2x32(ballotARB(value < least));
    if ((lower.x | lower.y) == 0u) return least;
    least = readInvocationARB(value, lower.x != 0u ? findLSB(lower.x) : 32 + findLSB(lower.y));
  }
}
#else
#define LEAST_AMONG_LANES
#endif)";

/// SPIRV-Cross gives a `precise` variable only to a sum or a product. Whatever is marked needs one.
class PreciseCompiler : public spirv_cross::CompilerGLSL {
 public:
  PreciseCompiler(std::vector<std::uint32_t> binary, std::vector<ir::Word> group)
      : CompilerGLSL(std::move(binary)), group_(std::move(group)) {}

  void useVotesFor(std::uint32_t function) {
    leastAmongLanes_ = function;
    add_header_line(kLanesHeader);
  }

  void giveVariableTo(std::uint32_t value) { forced_temporaries.insert(value); }

 private:
  void emit_instruction(const spirv_cross::Instruction& instruction) override {
    const auto op = static_cast<spv::Op>(instruction.op);
    const std::uint32_t* words = stream(instruction);
    if (op == spv::OpFunctionCall && words[2] == leastAmongLanes_) {
      emit_op(words[0], words[1], fmt::format("LEAST_AMONG_LANES({})", to_expression(words[3])),
              /*forward_rhs=*/false);
      return;
    }
    std::uint32_t type = 0;
    std::uint32_t result = 0;
    if (instruction_to_result_type(type, result, op, words, instruction.length) &&
        has_decoration(result, spv::DecorationNoContraction)) {
      forced_temporaries.insert(result);
    }
    CompilerGLSL::emit_instruction(instruction);
  }

  std::string groupSize() const { return fmt::format("uvec3({})", fmt::join(group_, ", ")); }

  /// A piece of a dispatch sees the numbers that the whole would, and a row those of its group.
  std::string builtin_to_glsl(spv::BuiltIn builtIn, spv::StorageClass storage) override {
    std::string name = CompilerGLSL::builtin_to_glsl(builtIn, storage);
    switch (builtIn) {
      case spv::BuiltInLocalInvocationId:
        return fmt::format("(gl_LocalInvocationID.x / uvec3(1, {0}, {1}) % {2})", group_[0],
                           group_[0] * group_[1], groupSize());
      case spv::BuiltInLocalInvocationIndex:
        return "gl_LocalInvocationID.x";
      case spv::BuiltInGlobalInvocationId:
        return fmt::format("({} * {} + {})", builtin_to_glsl(spv::BuiltInWorkgroupId, storage),
                           groupSize(), builtin_to_glsl(spv::BuiltInLocalInvocationId, storage));
      case spv::BuiltInWorkgroupSize:
        return groupSize();
      case spv::BuiltInWorkgroupId:
        return fmt::format("({1}[0] + {1}[2] * {0} + uvec3(0u, {1}[3].y * {0}.z, 0u))", name,
                           kPieceUniform);
      case spv::BuiltInNumWorkgroups:
        return fmt::format("{}[1]", kPieceUniform);
      default:
        return name;
    }
  }

  std::string variable_decl(const spirv_cross::SPIRType& type, const std::string& name,
                            std::uint32_t id) override {
    // A temporary is declared without its id, but is named after it.
    const bool isPreciseComparison =
        type.basetype == spirv_cross::SPIRType::Boolean && name.starts_with('_') &&
        has_decoration(std::atoi(name.c_str() + 1), spv::DecorationNoContraction);
    return (isPreciseComparison ? "precise " : "") + CompilerGLSL::variable_decl(type, name, id);
  }

  std::vector<ir::Word> group_;
  std::uint32_t leastAmongLanes_ = 0;
};

bool fitsInVariable(const ir::Module& module, ir::Id type) {
  const spv::Op kind = module.global(type).op;
  return kind != spv::OpTypePointer && kind != spv::OpTypeImage && kind != spv::OpTypeSampledImage;
}

/// SPIRV-Cross writes an expression where it is used, which would put it back inside a loop.
std::vector<ir::Id> valuesUsedInOtherBlocks(const ir::Module& module) {
  std::vector<ir::Id> found;
  std::vector<ir::Id> blockOf(module.bound());
  ir::Id block = 0;
  for (const ir::Function& function : module.functions) {
    for (const ir::Instruction& each : function.body) {
      if (each.op == spv::OpLabel) block = each.result;
      ir::forEachId(each, [&](ir::Id id) {
        if (blockOf[id] != 0 && blockOf[id] != block) found.push_back(id);
      });
      if (each.type != 0 && fitsInVariable(module, each.type)) blockOf[each.result] = block;
    }
  }
  return found;
}

/// GLSL reserves double underscores and the prefix "gl_".
std::string numbered(std::string name, std::size_t number) {
  std::erase(name, '_');
  const bool isLegal = !name.empty() && name != "gl" && name != "GL" && name[0] > '9';
  return fmt::format("{}{}_{}", isLegal ? "" : "v", name, number);
}

void makeNamesSafe(ir::Module& module) {
  std::size_t count = 0;
  const auto rename = [&](const auto& instructions) {
    for (const ir::Instruction& instruction : instructions) {
      const bool isNamed = instruction.op == spv::OpVariable ||
                           instruction.op == spv::OpFunctionParameter ||
                           instruction.op == spv::OpTypeStruct;
      if (!isNamed || module.decoration(instruction.result, spv::DecorationBuiltIn)) continue;
      ir::Annotations& annotations = module.annotate(instruction.result);
      annotations.name = numbered(annotations.name, ++count);
      for (std::size_t i = 0; i < annotations.memberNames.size(); ++i) {
        annotations.memberNames[i] = numbered(annotations.memberNames[i], i);
      }
    }
  };
  rename(module.globals());
  for (ir::Function& function : module.functions) {
    const bool isMain = function.id == module.entryPoint;
    function.signature = isMain ? "main" : numbered(function.name(), ++count);
    rename(function.parameters);
    rename(function.body);
  }
}

}  // namespace

std::string emitGlsl(ir::Module module, const DriverTraits& traits) {
  const SourceLocation where{module.locate(module.function(module.entryPoint).line).file};
  const auto lanes =
      std::ranges::find(module.functions, kLeastAmongLanes, &ir::Function::signature);
  makeNamesSafe(module);
  module.files.clear();  // An OpLine would keep SPIRV-Cross from recognising `for` loops.
  // The driver gets each group as one row, as llvmpipe divides for every lane and axis.
  const std::vector<ir::Word> group = module.groupSize;
  module.groupSize = {group[0] * group[1] * group[2], 1, 1};
  try {
    PreciseCompiler compiler(module.binary(), group);
    for (const ir::Id value : valuesUsedInOtherBlocks(module)) compiler.giveVariableTo(value);
    // The old drivers that limit loops load lane by lane whatever the address, so turns only cost.
    if (lanes != module.functions.end() && !traits.limitsLoops) {
      compiler.useVotesFor(lanes->id);
    }
    spirv_cross::CompilerGLSL::Options options;
    options.version = 450;
    options.enable_row_major_load_workaround = false;
    compiler.set_common_options(options);
    compiler.add_header_line(fmt::format("uniform uvec3 {}[4];", kPieceUniform));
    return compiler.compile();
  } catch (const spirv_cross::CompilerError& error) {
    failAt(where, "cannot be written as GLSL: {}", error.what());
  }
}

}  // namespace farfield
