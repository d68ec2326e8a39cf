#pragma once

#include "gl/device.hpp"

namespace farfield::test {

/// One device for all the tests in a process, chosen by $FARFIELD_DEVICE.
inline gl::Device& device() {
  // Never destroyed: drivers shut down at exit in an order of their own.
  static auto* const shared = new gl::Device();
  return *shared;
}

}  // namespace farfield::test
