// Two volumes must make one piece of ground, with no seam and with sloping sides.

#include "two_hills.hpp"

int main(int argc, char** argv) {
  return farfield::runProbe(argc, argv, {.name = "terrain_blend", .scene = twoHills({0, 0, 0})});
}
