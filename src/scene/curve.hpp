#pragma once

#include <glm/vec3.hpp>

#include <memory>
#include <vector>

#include "space/wide_point.hpp"

namespace farfield {

enum class Interpolation { Step, Linear, Smooth };

/// What a curve does before its first key and after its last.
enum class Extension { Hold, Loop, PingPong, Continue };

struct Key {
  double time = 0;
  double value = 0;

  bool operator==(const Key&) const = default;
};

struct Curve {
  /// In increasing order of time.
  std::vector<Key> keys;
  Interpolation interpolation = Interpolation::Linear;
  Extension extension = Extension::Hold;

  double at(double time) const;
  bool operator==(const Curve&) const = default;
};

/// A constant, or a curve over time.
class Number {
 public:
  Number(double constant = 0) : constant_(constant) {}
  /// Fails unless there are keys, in order.
  Number(Curve curve);

  double at(double time) const { return curve_ ? curve_->at(time) : constant_; }
  bool isConstant() const { return !curve_; }
  /// A constant's has no keys.
  const Curve& curve() const;

  bool operator==(const Number& other) const {
    return curve_ && other.curve_ ? *curve_ == *other.curve_
                                  : curve_ == other.curve_ && constant_ == other.constant_;
  }

 private:
  double constant_ = 0;
  /// Out of line, as a frame reads every number of every node.
  std::shared_ptr<const Curve> curve_;
};

/// Three numbers: a position, direction, size, set of angles or linear RGB colour.
struct Vector {
  Number x;
  Number y;
  Number z;

  Vector(double all = 0) : x(all), y(all), z(all) {}
  Vector(const glm::dvec3& v) : x(v.x), y(v.y), z(v.z) {}
  Vector(Number first, Number second, Number third)
      : x(std::move(first)), y(std::move(second)), z(std::move(third)) {}

  glm::dvec3 at(double time) const { return {x.at(time), y.at(time), z.at(time)}; }
  /// The same, without rounding a small move to the size of a far key.
  WidePoint wideAt(double time) const;
  bool isConstant() const { return x.isConstant() && y.isConstant() && z.isConstant(); }
  bool operator==(const Vector&) const = default;
};

}  // namespace farfield
