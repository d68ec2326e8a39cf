#pragma once

#include "gl/program.hpp"

namespace farfield::gl {

/// Binds it in the current context, or throws if it is not what the shader wants there.
void bindArgument(const Program& program, const Binding& binding, const Argument& argument);

}  // namespace farfield::gl
