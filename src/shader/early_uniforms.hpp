#pragma once

#include "shader/ir.hpp"

namespace farfield {

/// Under any branch or loop, old llvmpipe loads a uniform once for each lane. This has `main` begin
/// by copying the small members of uniform blocks, and the shader read those copies.
void loadUniformsEarly(ir::Module& module);

}  // namespace farfield
