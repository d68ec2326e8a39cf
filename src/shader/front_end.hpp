#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "shader/ir.hpp"
#include "shader/source_files.hpp"
#include "shader/tokens.hpp"

namespace farfield {

/// Compiles an embedded file of functions, such as "shaders/math/exact.glsl", and keeps them all.
/// Its entry point only initialises its globals. `defines` is text that goes before the file.
/// The module is compiled once and lasts as long as the process.
const ir::Module& compileLibrary(const std::string& file, const std::string& defines = {});

/// The declarations in the `roots` and what they include, with macros expanded.
std::vector<glsl::Declaration> readDeclarations(SourceFiles& files, std::span<const int> roots);

/// Keeps every function, giving a prototype with no definition an empty body, and adds a `main`
/// if there is none.
ir::Module compileDeclarations(const SourceFiles& files,
                               std::vector<glsl::Declaration> declarations);

using FunctionTest = std::function<bool(const ir::Function&)>;

/// Refuses recursion, calls to a function that is never defined, and too many calls to inline.
void checkCalls(const ir::Module& module, const FunctionTest& isDefinedLater);

}  // namespace farfield
