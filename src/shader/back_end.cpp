#include "shader/back_end.hpp"

#include <spirv_cross/spirv_glsl.hpp>

#include <cstdlib>

namespace farfield {
namespace {

/// SPIRV-Cross gives a `precise` variable only to a sum or a product. Whatever is marked needs one.
class PreciseCompiler : public spirv_cross::CompilerGLSL {
 public:
  using CompilerGLSL::CompilerGLSL;

 private:
  void emit_instruction(const spirv_cross::Instruction& instruction) override {
    const auto op = static_cast<spv::Op>(instruction.op);
    const std::uint32_t* words = stream(instruction);
    std::uint32_t type = 0;
    std::uint32_t result = 0;
    if (instruction_to_result_type(type, result, op, words, instruction.length) &&
        has_decoration(result, spv::DecorationNoContraction)) {
      forced_temporaries.insert(result);
    }
    CompilerGLSL::emit_instruction(instruction);
  }

  std::string variable_decl(const spirv_cross::SPIRType& type, const std::string& name,
                            std::uint32_t id) override {
    // A temporary is declared without its id, but is named after it.
    const bool isPreciseComparison =
        type.basetype == spirv_cross::SPIRType::Boolean && name.starts_with('_') &&
        has_decoration(std::atoi(name.c_str() + 1), spv::DecorationNoContraction);
    return (isPreciseComparison ? "precise " : "") + CompilerGLSL::variable_decl(type, name, id);
  }
};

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

std::string emitGlsl(ir::Module module) {
  const SourceLocation where{module.locate(module.function(module.entryPoint).line).file};
  makeNamesSafe(module);
  module.files.clear();  // An OpLine would keep SPIRV-Cross from recognising `for` loops.
  try {
    PreciseCompiler compiler(module.binary());
    spirv_cross::CompilerGLSL::Options options;
    options.version = 450;
    options.enable_row_major_load_workaround = false;
    compiler.set_common_options(options);
    return compiler.compile();
  } catch (const spirv_cross::CompilerError& error) {
    failAt(where, "cannot be written as GLSL: {}", error.what());
  }
}

}  // namespace farfield
