#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "scene/schema.hpp"

namespace farfield::schema {

/// Holds the value of one key to its rule.
struct ValueCheck {
  const SourceLocation& where;
  std::string_view key;
  const Rule& rule;
  /// A curve stays between its keys unless it continues past them, so only then does this matter.
  std::optional<double> time;

  void operator()(double value) const {
    if (!rule.allows(value)) refuse(*this, value);
  }
  void operator()(int value) const { (*this)(static_cast<double>(value)); }
  void operator()(const Number& number) const {
    number.isConstant() ? (*this)(number.at(0)) : checkCurve(*this, number.curve());
  }
  void operator()(const Vector& vector) const {
    (*this)(vector.x);
    (*this)(vector.y);
    (*this)(vector.z);
    if (rule.nonZero) checkDirection(vector);
  }
  void operator()(const glm::dvec3& vector) const;
  void operator()(const glm::ivec3& vector) const { (*this)(glm::dvec3(vector)); }
  void operator()(Extent size) const;
  void operator()(const std::map<std::string, Argument>& params) const;
  void operator()(const Colors& colors) const;
  void operator()(const std::vector<double>& numbers) const;
  void operator()(const std::string&) const {}
  void operator()(bool) const {}
  void operator()(Enum auto) const {}

  template <class T>
  void operator()(const std::optional<T>& value) const {
    if (value) (*this)(*value);
  }

  template <Table T>
  void operator()(const std::vector<T>& tables) const {
    checkLength(tables.size());
    for (const T& table : tables) (*this)(table);
  }

  template <Table T>
  void operator()(const T& table) const {
    const SourceLocation* place = &where;
    if constexpr (HasOrigin<T>) {
      if (table.origin.line > 0) place = &table.origin;
    }
    forEachEntry<T>([&](const auto& entry) {
      ValueCheck{*place, entry.key, entry.rule, time}(std::invoke(entry.member, table));
    });
  }

  /// These two take a copy, so that a check which passes need never be in memory.
  [[noreturn]] static void refuse(ValueCheck check, double value);
  static void checkCurve(ValueCheck check, const Curve& curve);
  void checkDirection(const Vector& vector) const;
  void checkDirection(const glm::dvec3& vector, std::optional<double> when) const;
  void checkLength(std::size_t length) const;
};

}  // namespace farfield::schema
