#include "shader/plugin.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "shader/cache_entry.hpp"
#include "shader/front_end.hpp"
#include "shader/plugin_globals.hpp"
#include "shader/plugin_scope.hpp"

namespace farfield {

void fields(auto& archive, Parameter& value) {
  archive(value.name, value.scalar, value.components, value.fallback, value.offset);
}

void fields(auto& archive, Plugin& value) {
  archive(value.file, value.embedded, value.parameters, value.slots, value.hash, value.signatures,
          value.imports, value.spirv);
}

namespace {

using glsl::Declaration;
using glsl::Token;
using Origin = SourceFiles::Origin;

/// A plugin computes from its arguments alone, so that any shader, and the CPU, can call it.
void refuseOutsideState(const SourceFiles& files, const Declaration& declaration) {
  const auto refuse = [&](const Token& token, std::string_view what) {
    failAt(files.locate(token.file, token.line),
           "'{}' is not available here: this file may have only functions, structs, globals and "
           "uniform parameters",
           what);
  };
  for (const Token& token : declaration.tokens) {
    if (token.text.starts_with("gl_")) refuse(token, token.text);
  }
  if (declaration.isFunction()) return;
  for (const char* keyword : {"buffer", "shared", "in", "out", "varying", "attribute"}) {
    if (declaration.has(keyword)) refuse(declaration.tokens[0], keyword);
  }
}

void refuseBarriers(const ir::Module& module) {
  for (const ir::Function& function : module.functions) {
    for (const ir::Instruction& instruction : function.body) {
      if (instruction.op == spv::OpControlBarrier || instruction.op == spv::OpMemoryBarrier) {
        failAt(module.locate(instruction.line), "barriers are not available here");
      }
    }
  }
}

void listParameters(const SourceFiles& files, const Declaration& declaration,
                    std::vector<std::string>& parameters) {
  static const std::set<std::string> kTypes{"float", "vec2",  "vec3", "vec4",  "int",   "ivec2",
                                            "ivec3", "ivec4", "bool", "bvec2", "bvec3", "bvec4"};
  if (declaration.isFunction() || !declaration.has("uniform")) return;
  const std::vector<Token>& tokens = declaration.tokens;
  const std::vector<std::size_t> names = declaration.names();
  const auto isArray = [&](std::size_t name) { return tokens[name + 1] == "["; };
  if (names.empty() || !kTypes.contains(tokens[names[0] - 1].text) ||
      std::ranges::any_of(names, isArray)) {
    failAt(
        files.locate(tokens[0].file, tokens[0].line),
        "a uniform here is a parameter, and must be a float, an int, a bool or a vector of them");
  }
  for (const std::size_t name : names) parameters.push_back(tokens[name].text);
}

/// Leaves the plugin's own functions first, so that a signature finds them before the library's.
void restoreNames(ir::Module& module, const std::vector<ir::Id>& own) {
  const std::set<ir::Id> isOwn(own.begin(), own.end());
  module.functions.sort([&](const ir::Function& a, const ir::Function& b) {
    return isOwn.contains(a.id) && !isOwn.contains(b.id);
  });
  for (ir::Function& each : module.functions) each.signature = withOriginalNames(each.signature);
  for (const ir::Instruction& global : module.globals()) {
    std::string& name = module.annotate(global.result).name;
    name = withOriginalNames(name);
  }
}

Plugin compile(const PluginSource& source, SourceFiles& files) {
  const Origin origin = source.embedded ? Origin::Embedded : Origin::Disk;
  std::vector<int> roots{files.open({.name = source.file, .origin = origin, .isOwn = true})};
  if (!source.prelude.empty()) {
    const Origin from = source.preludeText.empty() ? Origin::Embedded : Origin::Generated;
    roots.insert(roots.begin(), files.open({source.prelude, from, false, source.preludeText}));
  }
  std::vector<Declaration> declarations = giveOwnScope(files, readDeclarations(files, roots));
  std::vector<std::string> uniforms;
  for (const Declaration& declaration : declarations) {
    refuseOutsideState(files, declaration);
    listParameters(files, declaration, uniforms);
  }
  ir::Module module = compileDeclarations(files, std::move(declarations));
  refuseBarriers(module);

  Plugin plugin{.file = source.file, .embedded = source.embedded};
  std::vector<ir::Id> own;
  const auto isLibrary = [&](const ir::Function& each) { return !files[each.line.file].isOwn; };
  for (const ir::Function& function : module.functions) {
    if (!isLibrary(function) && !function.body.empty() && function.id != module.entryPoint) {
      own.push_back(function.id);
      plugin.signatures.push_back(withOriginalNames(function.signature));
    }
  }
  checkCalls(module, isLibrary);

  plugin.parameters = initialiseGlobalsOnEntry(module, uniforms);
  for (Parameter& parameter : plugin.parameters) {
    parameter.name = withOriginalNames(parameter.name);
    plugin.slots = parameter.offset / 4 + 1;
  }
  module.removeUnused(own);
  restoreNames(module, own);
  for (const ir::Function& function : module.functions) {
    if (function.body.empty()) plugin.imports.push_back(function.signature);
  }
  plugin.spirv = module.binary();
  return plugin;
}

}  // namespace

bool Plugin::defines(std::string_view signature) const {
  return std::ranges::count(signatures, glsl::canonicalSignature(signature)) > 0;
}

bool Plugin::calls(std::string_view signature) const {
  return std::ranges::count(imports, glsl::canonicalSignature(signature)) > 0;
}

std::shared_ptr<const Plugin> loadPlugin(const PluginSource& source, const DiskCache& cache) {
  const Hash key = hashOf(shaderCompilerFingerprint())
                       .then(source.embedded ? "built-in plugin" : "plugin")
                       .then(source.file)
                       .then(source.prelude)
                       .then(source.preludeText);
  try {
    return std::make_shared<Plugin>(
        compileCached<Plugin>(cache, key, SourceFiles(), [&](SourceFiles& files) {
          Plugin plugin = compile(source, files);
          plugin.hash = key;
          for (const Dependency& each : files.dependencies()) {
            plugin.hash = plugin.hash.then(each.hash.hex());
          }
          return plugin;
        }));
  } catch (const Error& error) {
    const bool isPlaced = !error.location().file.empty();
    throw Error(isPlaced ? error.location() : SourceLocation{source.file},
                withOriginalNames(error.cause()));
  }
}

}  // namespace farfield
