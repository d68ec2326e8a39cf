#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string_view>

#include "field/shape.hpp"
#include "shader/compiler.hpp"

namespace farfield {

enum class Role { Field, Warp, Material, Sky, Effect };

/// A function that plugins define. A shader that includes "generated/NAME.glsl" reaches them all
/// through `callNAME(kind, arguments...)`.
struct Hook {
  Role role;
  std::string_view name;
  std::string_view result;
  std::string_view function;
  std::string_view parameter;
  bool onlyExact = false;

  std::string signature() const;
};

inline constexpr Hook kFieldHook{Role::Field, "Field", "float", "field", "vec3"};
inline constexpr Hook kExactFieldHook{Role::Field, "ExactField", "float", "field", "vec3", true};
inline constexpr Hook kBoundsHook{Role::Field, "Bounds", "Box", "bounds", ""};
inline constexpr Hook kColoringHook{Role::Field, "Coloring", "void", "material", "inout Surface"};
inline constexpr Hook kWarpHook{Role::Warp, "Warp", "vec4", "warp", "vec3"};
inline constexpr Hook kWarpBoundsHook{Role::Warp, "WarpBounds", "Box", "warpBounds", "Box"};
inline constexpr Hook kMaterialHook{Role::Material, "Material", "void", "material",
                                    "inout Surface"};
inline constexpr Hook kSimulateHook{Role::Material, "Morph", "void", "simulate", "inout Vertex"};
inline constexpr Hook kDisplaceHook{Role::Material, "Morph", "void", "displace", "inout Vertex"};
inline constexpr Hook kSkyHook{Role::Sky, "Sky", "vec3", "sky", "vec3"};
inline constexpr Hook kEffectHook{Role::Effect, "Effect", "vec4", "effect", "vec2"};

/// The plugins that a scene uses. Its shaders depend on this set, and not on how many nodes use
/// each or in what order.
class PluginSet {
 public:
  Kind add(Role role, const std::shared_ptr<const Plugin>& plugin);

  /// Whether a field promises the true distance to a shape within its bounds, and has no loop.
  bool isExact(Kind field) const { return exact_.contains(field); }

  /// Lets `source` call the hook of every plugin that defines it.
  void link(const Hook& hook, ShaderSource& source) const;

 private:
  std::map<std::pair<Role, Kind>, std::shared_ptr<const Plugin>> plugins_;
  std::set<Kind> exact_;
};

}  // namespace farfield
