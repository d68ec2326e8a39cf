#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "field/combine.hpp"
#include "space/box.hpp"

namespace farfield {

/// Tells a shader which of its plugins to call.
enum class Kind : std::uint32_t { None = 0 };
/// An index among a scene's parameters, counted in vec4s.
enum class Slot : std::uint32_t {};
/// An index among a scene's paints.
enum class PaintId : std::uint32_t {};

struct Call {
  Kind kind = Kind::None;
  Slot parameters{};
};

/// A piece of a scene's distance field at one moment. Its space is the eye's or, inside a warped
/// group, that group's local one.
struct Shape {
  enum class Type { Field, Volume, Landscape, Group };

  Type type = Type::Group;
  Transform spaceFromLocal;
  /// Local and finite. Everything outside is cut away.
  Box box;

  Combine op = Combine::Union;
  /// A radius in its space or, for a morph, a share.
  double blend = 0;
  /// Orders long runs of smooth joins. It never moves, so neither does the order.
  glm::dvec3 restPosition{0};

  /// A field whose plugin promises the true distance.
  bool isExact = false;
  /// All that the plugin draws, which `box` may cut.
  Box ownBox;

  Call call;
  PaintId paint{};
  /// The slot of its glow's colour and radius.
  std::optional<Slot> glow;

  /// Of a group, or a landscape's volumes. The first warp bends the parts first.
  std::vector<Shape> parts;
  std::vector<Call> warps;

  Box boxInSpace() const { return box.mapped(spaceFromLocal); }
  bool isPlainUnion() const { return op == Combine::Union && blend == 0; }
};

/// How many groups may lie one inside another.
inline constexpr int kMaxGroupDepth = 64;

/// The parts joined in order, with a box around the result that is empty if nothing is left.
Shape groupOf(std::vector<Shape> parts);

/// Shapes that a ray can be marched through one at a time, since their plain union is the whole.
std::vector<Shape> solidsOf(std::vector<Shape> parts);

/// Each glowing shape by itself, inside the warps that bend it.
std::vector<Shape> halosOf(const std::vector<Shape>& parts);

}  // namespace farfield
