// Preloaded, this appends to $MUTANT_COVERAGE a "FILE <tab> LINE" for each line of source that ends
// up in a compiled shader. A change to any other line cannot matter to the process.
#include <dlfcn.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include "shader/compiler.hpp"
#include "shader/ir.hpp"

namespace farfield {

CompiledShader compileShader(const ShaderSource& source, const CompileOptions& options,
                             const DiskCache& cache) {
  const auto original = reinterpret_cast<decltype(&compileShader)>(dlsym(
      RTLD_NEXT,
      "_ZN8farfield13compileShaderERKNS_12ShaderSourceERKNS_14CompileOptionsERKNS_9DiskCacheE"));
  CompiledShader shader = original(source, options, cache);

  const ir::Module module(shader.spirv);
  std::set<std::string> lines;
  for (const ir::Function& function : module.functions) {
    for (const ir::Instruction& instruction : function.body) {
      const SourceLocation where = module.locate(instruction.line);
      lines.insert(fmt::format("{}\t{}\n", where.file, where.line));
    }
  }
  std::ofstream log(std::getenv("MUTANT_COVERAGE"), std::ios::app);
  for (const std::string& line : lines) log << line << std::flush;
  return shader;
}

}  // namespace farfield
