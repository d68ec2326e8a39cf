#include "shader/compiler.hpp"

#include "core/embedded.hpp"
#include "shader/back_end.hpp"
#include "shader/bindings.hpp"
#include "shader/cache_entry.hpp"
#include "shader/early_uniforms.hpp"
#include "shader/front_end.hpp"
#include "shader/lane_counters.hpp"
#include "shader/loop_exits.hpp"
#include "shader/loop_guard.hpp"
#include "shader/loop_rotation.hpp"
#include "shader/lower.hpp"
#include "shader/optimise/optimise.hpp"
#include "shader/optimise/range_analysis.hpp"
#include "shader/phi_demotion.hpp"
#include "shader/plugin_link.hpp"

namespace farfield {

void fields(auto& archive, Binding& value) {
  archive(value.name, value.kind, value.index, value.bytes, value.dimensions, value.isFloat,
          value.format);
}

void fields(auto& archive, SourceLocation& value) { archive(value.file, value.line); }

void fields(auto& archive, CompiledShader& value) {
  archive(value.name, value.spirv, value.glsl, value.bindings, value.groupSize, value.loops);
}

namespace {

ir::Module compileSource(const ShaderSource& source, SourceFiles& files) {
  using Origin = SourceFiles::Origin;
  const Origin origin = source.text.empty() ? Origin::Embedded : Origin::Generated;
  const int roots[] = {files.open({.name = source.file, .origin = origin, .text = source.text})};
  std::vector<glsl::Declaration> declarations = readDeclarations(files, roots);
  const bool hasMain = std::ranges::any_of(declarations, [](const glsl::Declaration& each) {
    return each.isFunction() && each.signature() == "void main()";
  });
  ir::Module module = compileDeclarations(files, std::move(declarations));
  if (!hasMain) failAt({source.file}, "there is no 'void main()'");
  return module;
}

void finishLowering(ir::Module& module, const CompileOptions& options) {
  if (!options.optimise) return lowerPrimitives(module, options.traits, {});
  ir::optimise(module);
  lowerPrimitives(module, options.traits, ir::analyseRanges(module));
  ir::removeDeadCode(module);
}

CompiledShader compile(const ShaderSource& source, const CompileOptions& options,
                       SourceFiles& files) {
  ir::Module module = compileSource(source, files);
  const std::vector<ir::Id> userEntries = linkPlugins(module, source.links);
  module.removeUnused();
  checkCalls(module, isLoopControl);
  // The limit on loops marks the old versions of Mesa that need this.
  if (options.traits.limitsLoops) giveLoopsAnEarlyExit(module);
  std::vector<SourceLocation> loops = guardLoops(module, userEntries, options.traits.limitsLoops);
  ir::demotePhis(module);
  if (options.math == Math::Exact) {
    lowerOperations(module, options.traits);
    initialiseVariables(module);
  }
  if (options.traits.overrunsLoops) rotateLoops(module);

  CompiledShader shader{
      .name = source.file, .bindings = assignBindings(module), .loops = std::move(loops)};
  std::ranges::copy(module.groupSize, shader.groupSize.begin());
  if (options.math == Math::Exact) finishLowering(module, options);
  shader.spirv = module.binary();
  if (options.math == Math::Exact) {
    if (options.traits.sharesCounters) giveLanesTheirOwnCounters(module);
    shieldFromOptimiser(module, options.traits);
  }
  if (options.traits.limitsLoops) loadUniformsEarly(module);
  shader.glsl = emitGlsl(std::move(module), options.traits);
  return shader;
}

Hash keyOf(const ShaderSource& source, const CompileOptions& options) {
  Hash key = hashOf(shaderCompilerFingerprint()).then("shader").then(source.file).then(source.text);
  for (const auto& [name, text] : source.generated) key = key.then(name).then(text);
  for (const PluginLink& link : source.links) {
    key = key.then(link.plugin->hash.hex()).then(link.signature).then(link.alias);
  }
  key = key.then(std::as_bytes(std::span(&options.math, 1)));
  key = key.then(options.optimise ? "optimised" : "");
  static_assert(std::has_unique_object_representations_v<DriverTraits>);
  key = key.then(std::as_bytes(std::span(&options.traits, 1)));
  // The passes bring in these libraries without the source including them.
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path.starts_with("shaders/math/")) key = key.then(file.text);
  }
  return key;
}

}  // namespace

CompiledShader compileShader(const ShaderSource& source, const CompileOptions& options,
                             const DiskCache& cache) {
  auto generated = source.generated;
  generated["generated/Driver.glsl"] =
      fmt::format("#define LIMITS_LOOPS {:d}\n", options.traits.limitsLoops);
  return compileCached<CompiledShader>(
      cache, keyOf(source, options), SourceFiles(generated),
      [&](SourceFiles& files) { return compile(source, options, files); });
}

}  // namespace farfield
