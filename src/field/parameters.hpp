#pragma once

#include <glm/vec4.hpp>

#include <span>
#include <vector>

#include "field/shape.hpp"

namespace farfield {

/// The numbers that shapes, warps, materials and the sky read. They are data, so changing them
/// compiles nothing.
class Parameters {
 public:
  Slot add(std::span<const glm::vec4> values) {
    const auto first = static_cast<Slot>(values_.size());
    values_.insert(values_.end(), values.begin(), values.end());
    return first;
  }
  Slot add(std::initializer_list<glm::vec4> values) { return add(std::span(values)); }

  const glm::vec4& operator[](Slot slot) const { return values_[static_cast<std::size_t>(slot)]; }
  std::span<const glm::vec4> all() const { return values_; }

 private:
  std::vector<glm::vec4> values_;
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
