#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/disk_cache.hpp"
#include "shader/driver_traits.hpp"
#include "shader/math_mode.hpp"
#include "shader/plugin.hpp"

namespace farfield {

/// Lets a shader call a plugin's function under another name.
struct PluginLink {
  std::shared_ptr<const Plugin> plugin;
  std::string signature;  ///< "float field(vec3)"
  std::string alias;      ///< The shader declares this prototype and calls it.
};

/// A compute shader. `#include "sdf/box.glsl"` looks in `generated`, then in the embedded shaders/.
struct ShaderSource {
  /// An embedded path such as "shaders/passes/march.comp", or the name that errors give `text`.
  std::string file;
  /// Empty for an embedded file.
  std::string text;
  std::map<std::string, std::string> generated;
  std::vector<PluginLink> links;
};

struct CompileOptions {
  Math math = Math::Exact;
  DriverTraits traits;
  /// False gives the same results more slowly, and so a reference to test the optimiser against.
  bool optimise = true;
};

/// A resource that a shader uses. Bindings are assigned by the compiler.
struct Binding {
  enum class Kind { UniformBuffer, StorageBuffer, Texture, StorageImage };

  std::string name;  ///< The variable's, or for a buffer the block's.
  Kind kind = Kind::UniformBuffer;
  int index = 0;
  /// A block's size without any unsized array.
  std::size_t bytes = 0;
  /// Of a texture or image. A `samplerBuffer` has one.
  int dimensions = 0;
  bool isFloat = false;
  /// An image's layout qualifier, as `FormatInfo::name` spells it.
  std::string format;
};

/// A `uvec3[4]` in the driver's GLSL: the first work group of this piece of a dispatch, the number
/// of groups in all of it, the groups' step along each axis, and their step in Y for the driver's
/// Z.
inline constexpr const char* kPieceUniform = "farfieldPiece";

struct CompiledShader {
  std::string name;
  std::vector<std::uint32_t> spirv;
  /// For the driver.
  std::string glsl;
  std::vector<Binding> bindings;
  std::array<int, 3> groupSize{1, 1, 1};
  /// The loops in users' code that can run out of fuel.
  std::vector<SourceLocation> loops;
};

CompiledShader compileShader(const ShaderSource& source, const CompileOptions& options = {},
                             const DiskCache& cache = DiskCache());

}  // namespace farfield
