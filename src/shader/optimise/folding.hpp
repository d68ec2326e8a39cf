#pragma once

#include <functional>
#include <optional>

#include "shader/ir.hpp"

namespace farfield::ir {

bool isConstant(const Module& module, Id value);
/// The bits of a scalar constant. True is one.
std::optional<Word> literalOf(const Module& module, Id value);
/// A component, column, element or member of a constant. Every part of a scalar is the scalar.
Id partOfConstant(Module& module, Id constant, int index);

/// Constant folding. Returns a constant or an earlier value that equals the instruction's result.
/// Otherwise it returns zero, and may have given the instruction more direct operands.
Id fold(Module& module, Instruction& instruction,
        const std::function<const Instruction&(Id)>& definitionOf);

}  // namespace farfield::ir
