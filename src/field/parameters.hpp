#pragma once

#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "field/shape.hpp"

namespace farfield {

/// A copy of a plugin's first parameters, as shaders/march/plugins.glsl holds it.
using HeldParameters = std::array<glm::vec4, 4>;

/// The numbers that shapes, warps, materials and the sky read. They are data, so changing them
/// compiles nothing.
class Parameters {
 public:
  Slot add(std::span<const glm::vec4> values) {
    const std::size_t first = values_.size() - kPadding;
    values_.insert(values_.end() - kPadding, values.begin(), values.end());
    return static_cast<Slot>(first);
  }
  Slot add(std::initializer_list<glm::vec4> values) { return add(std::span(values)); }

  const glm::vec4& operator[](Slot slot) const { return values_[static_cast<std::size_t>(slot)]; }
  std::span<const glm::vec4> all() const { return values_; }
  HeldParameters held(Slot first) const {
    HeldParameters copy;
    std::copy_n(&(*this)[first], copy.size(), copy.begin());
    return copy;
  }

 private:
  /// At the end, so that any plugin's parameters can be held.
  static constexpr std::ptrdiff_t kPadding = std::tuple_size_v<HeldParameters>;

  std::vector<glm::vec4> values_ = std::vector(kPadding, glm::vec4(0));
};

/// What every plugin can read, laid out as the Moment block of shaders/march/plugins.glsl.
struct Moment {
  /// In the world's axes.
  glm::vec3 sunDirection{0, 1, 0};
  float time = 0;
  glm::vec3 sunColor{0};
  float padding = 0;
};

}  // namespace farfield
