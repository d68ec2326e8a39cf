#include "scene/value_check.hpp"

#include <glm/geometric.hpp>

#include <cmath>

#include "scene/color_table.hpp"

namespace farfield::schema {
namespace {

std::string requirement(const Rule& rule, double value) {
  if (!std::isfinite(value)) return "a finite number";
  if (value > rule.high) return fmt::format("at most {}", rule.high);
  return fmt::format("{} {}", rule.excludesLow ? "more than" : "at least", rule.low);
}

}  // namespace

void ValueCheck::refuse(ValueCheck check, double value) {
  failAt(check.where, "'{}' must be {}, not {}", check.key, requirement(check.rule, value), value);
}

void ValueCheck::checkCurve(ValueCheck check, const Curve& curve) {
  const auto& [where, key, rule, time] = check;
  for (const Key& each : curve.keys) {
    ValueCheck{where, key, {}}(each.time);
    check(each.value);
  }
  if (!time) return;
  if (const double value = curve.at(*time); !rule.allows(value)) {
    failAt(where, "'{}' must be {}, but its curve reaches {} at {} s", key,
           requirement(rule, value), value, *time);
  }
}

void ValueCheck::checkDirection(const Vector& vector) const {
  if (!time && !vector.isConstant()) return;
  checkDirection(vector.at(time.value_or(0)), vector.isConstant() ? std::nullopt : time);
}

void ValueCheck::operator()(const glm::dvec3& vector) const {
  for (const double component : {vector.x, vector.y, vector.z}) (*this)(component);
  if (rule.nonZero) checkDirection(vector, std::nullopt);
}

void ValueCheck::checkDirection(const glm::dvec3& vector, std::optional<double> when) const {
  if (std::isnormal(glm::dot(vector, vector))) return;
  failAt(where, "'{}' is [{}, {}, {}]{}, which points nowhere", key, vector.x, vector.y, vector.z,
         when ? fmt::format(" at {} s", *when) : "");
}

void ValueCheck::operator()(Extent size) const {
  (*this)(size.width);
  (*this)(size.height);
}

void ValueCheck::operator()(const std::map<std::string, Argument>& params) const {
  for (const auto& [name, argument] : params) {
    const ValueCheck check{argument.origin.line > 0 ? argument.origin : where, name, rule, time};
    if (argument.components.empty() || argument.components.size() > 4) {
      failAt(check.where, "'{}' must be one to four numbers, not {}", name,
             argument.components.size());
    }
    for (const Number& component : argument.components) check(component);
  }
}

void ValueCheck::operator()(const Colors& colors) const {
  if (!colors.name.empty() && !colors.list.empty()) {
    failAt(where, "'{}' has a name or a list, not both", key);
  }
  ValueCheck{where, key, {.high = kMaxColors}}.checkLength(colors.list.size());
  for (const glm::dvec3& color : colors.list) (*this)(color);
}

void ValueCheck::operator()(const std::vector<double>& numbers) const {
  for (const double number : numbers) (*this)(number);
}

void ValueCheck::checkLength(std::size_t length) const {
  if (static_cast<double>(length) <= rule.high) return;
  failAt(where, "'{}' has {} entries; the limit is {}", key, length, rule.high);
}

}  // namespace farfield::schema
