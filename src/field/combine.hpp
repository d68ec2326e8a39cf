#pragma once

namespace farfield {

/// How a shape joins the shapes before it.
enum class Combine { Union, Subtract, Intersect, Morph };

}  // namespace farfield
