#pragma once

#include <string>

#include "core/error.hpp"

namespace farfield::test {

/// The message of the Error that `action` throws.
template <class Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace farfield::test
