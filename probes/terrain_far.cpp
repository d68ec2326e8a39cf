// Ten million metres out, the terrain must look exactly as it does at the origin.

#include "two_hills.hpp"

int main(int argc, char** argv) {
  return farfield::runProbe(
      argc, argv,
      {.name = "terrain_far", .scene = twoHills({1e7, 0, 1e7}), .sameAs = "terrain_blend"});
}
