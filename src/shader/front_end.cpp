#include "shader/front_end.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "shader/glslang_calls.hpp"
#include "shader/source_limits.hpp"

namespace farfield {
namespace {

using glsl::Declaration;

constexpr std::string_view kMain = "void main()";
/// Drivers inline every call, so a few lines can make a shader that takes them days to compile.
constexpr std::size_t kMaxInlinedInstructions = 4'000'000;

/// glslang wants a body for whatever is called.
void giveStubBody(Declaration& prototype) {
  const std::string type = prototype.returnType();
  prototype.tokens.pop_back();
  prototype.append(type == "void" ? "{}" : fmt::format("{{ {} stub_; return stub_; }}", type));
}

/// A function as the text defines it.
struct Definition {
  std::string signature;
  ir::Line line;
  bool isStub = false;
};

/// In the order that glslang writes them.
std::vector<Definition> completeDefinitions(std::vector<Declaration>& declarations) {
  std::set<std::string> defined;
  for (const Declaration& each : declarations) {
    if (each.isFunction() && !each.isPrototype()) defined.insert(each.overload());
  }
  if (defined.insert("main").second) {
    // First, so that an unclosed bracket is still reported at the end of its own file.
    declarations.insert(declarations.begin(), {glsl::tokenize("void main() {}")});
  }

  std::vector<Definition> definitions;
  for (Declaration& each : declarations) {
    if (!each.isFunction()) continue;
    const bool isStub = each.isPrototype();
    if (isStub && !defined.insert(each.overload()).second) continue;
    if (isStub) giveStubBody(each);
    definitions.push_back({each.signature(), {each.file(), each.tokens[0].line}, isStub});
  }
  const auto main = std::ranges::find(definitions, kMain, &Definition::signature);
  if (main != definitions.end()) std::rotate(definitions.begin(), main, main + 1);
  return definitions;
}

/// Replaces the numbers that glslang knew the files by.
void nameFiles(ir::Module& module, const SourceFiles& files) {
  for (ir::Function& function : module.functions) {
    for (ir::Instruction& instruction : function.body) {
      if (instruction.line.number == 0) continue;
      const int file = std::atoi(module.files[instruction.line.file].c_str());
      instruction.line.file = std::clamp(file, 0, files.size() - 1);
    }
  }
  module.files.clear();
  for (int file = 0; file < files.size(); ++file) module.files.push_back(files[file].name);
}

class CallChecker {
 public:
  CallChecker(const ir::Module& module, const FunctionTest& isDefinedLater)
      : module_(module), isDefinedLater_(isDefinedLater) {
    for (const ir::Function& function : module.functions) functions_[function.id] = &function;
  }

  void check(const ir::Function& function) {
    if (!inlinedSizes_.try_emplace(function.id).second) return;
    std::size_t size = function.body.size();
    for (const ir::Instruction& call : function.body) {
      if (call.op != spv::OpFunctionCall) continue;
      const ir::Function& callee = *functions_.at(call.operands[0]);
      if (callee.body.empty() && !isDefinedLater_(callee)) {
        failAt(module_.locate(call.line), "'{}' is declared but never defined", callee.signature);
      }
      check(callee);
      if (!inlinedSizes_[callee.id]) {
        failAt(module_.locate(call.line), "this call makes '{}' recursive, which GLSL forbids",
               callee.name());
      }
      size += *inlinedSizes_[callee.id];
      if (size > kMaxInlinedInstructions) {
        failAt(module_.locate(call.line), "'{}' and what it calls make more than {} instructions",
               function.name(), kMaxInlinedInstructions);
      }
    }
    inlinedSizes_[function.id] = size;
  }

 private:
  const ir::Module& module_;
  const FunctionTest& isDefinedLater_;
  std::unordered_map<ir::Id, const ir::Function*> functions_;
  /// Nothing for a function that is still being checked.
  std::unordered_map<ir::Id, std::optional<std::size_t>> inlinedSizes_;
};

}  // namespace

std::vector<Declaration> readDeclarations(SourceFiles& files, std::span<const int> roots) {
  std::vector<glsl::Token> tokens = glsl::tokenize(glsl::preprocess(files, roots));
  for (glsl::Token& token : tokens) token.file = std::clamp(token.file, 0, files.size() - 1);
  std::vector<Declaration> declarations = glsl::splitDeclarations(std::move(tokens));
  checkSourceLimits(files, declarations);
  return declarations;
}

ir::Module compileDeclarations(const SourceFiles& files, std::vector<Declaration> declarations) {
  const std::vector<Definition> definitions = completeDefinitions(declarations);
  ir::Module module(glsl::toSpirv(files, glsl::join(declarations)));
  if (module.functions.size() != definitions.size()) {
    failAt({files[0].name}, "cannot tell which declarations are functions");
  }
  nameFiles(module, files);
  auto definition = definitions.begin();
  for (ir::Function& function : module.functions) {
    function.signature = definition->signature;
    function.line = definition->line;
    if (definition->isStub) function.body.clear();
    ++definition;
  }
  return module;
}

const ir::Module& compileLibrary(const std::string& file, const std::string& defines) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, ir::Module> libraries;
  const std::scoped_lock lock(mutex);
  const std::pair key(file, defines);
  if (!libraries.contains(key)) {
    SourceFiles files;
    const int library = files.open({.name = file});
    const int roots[] = {files.open({"defines", SourceFiles::Origin::Generated, false, defines}),
                         library};
    libraries.emplace(key, compileDeclarations(files, readDeclarations(files, roots)));
  }
  return libraries.at(key);
}

void checkCalls(const ir::Module& module, const FunctionTest& isDefinedLater) {
  CallChecker checker(module, isDefinedLater);
  for (const ir::Function& function : module.functions) checker.check(function);
}

}  // namespace farfield
