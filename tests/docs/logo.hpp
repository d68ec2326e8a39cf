#pragma once

#include "image/image.hpp"

inline farfield::Image drawLogo() {
  farfield::Image logo({8, 8});
  logo.at(3, 4) = {255, 128, 0};
  return logo;
}
