#pragma once

#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/disk_cache.hpp"
#include "core/error.hpp"

namespace farfield {

/// What a plugin declares as `uniform float power = 8.0;`.
struct Parameter {
  enum class Scalar { Float, Int, Bool };

  std::string name;
  Scalar scalar = Scalar::Float;
  int components = 1;
  glm::dvec4 fallback{0};
  /// Where it lies among the plugin's packed floats. It never straddles two vec4s. An int is
  /// packed as the float of the same value, and a bool as 0 or 1.
  int offset = 0;
};

/// A file of bare GLSL functions: a field, a warp, a material, a sky or a post effect.
/// Each is compiled by itself and linked as SPIR-V, so its names clash with nobody else's.
struct Plugin {
  /// A path on disk, or an embedded path such as "shaders/fields/box.glsl".
  std::string file;
  bool embedded = false;
  std::vector<Parameter> parameters;
  /// How many vec4s the parameters fill.
  int slots = 0;
  /// Covers the file, what it includes and the prelude.
  Hash hash;
  /// Of the functions that the file defines.
  std::vector<std::string> signatures;
  /// Of the functions that they call and the host must define.
  std::vector<std::string> imports;
  /// Those functions and what they use. The entry point sets the parameters and other globals.
  std::vector<std::uint32_t> spirv;

  /// Whether the file itself defines a function with this signature, such as "float field(vec3)".
  bool defines(std::string_view signature) const;
  bool calls(std::string_view signature) const;
};

struct PluginSource {
  std::string file;
  bool embedded = false;
  /// The embedded library that is in scope in the file.
  std::string prelude;
  /// For a prelude that is not embedded, which `prelude` then only names.
  std::string preludeText;
};

std::shared_ptr<const Plugin> loadPlugin(const PluginSource& source,
                                         const DiskCache& cache = DiskCache());

}  // namespace farfield
