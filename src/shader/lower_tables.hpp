#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <spirv/unified1/spirv.hpp>

#include <string_view>

/// What the lowering does with the instructions that need no thought of their own. An instruction
/// that is neither here nor in lower.cpp is refused.
namespace farfield::ir {

struct Rule {
  enum class Action {
    Refuse,
    Keep,
    CallForEach,  ///< The library's scalar function, component by component.
    Call,
  };

  Action action = Action::Refuse;
  /// The library's function, or why the instruction is refused.
  std::string_view text;
};

Rule ruleFor(spv::Op op);
Rule ruleFor(GLSLstd450 builtIn);

}  // namespace farfield::ir
