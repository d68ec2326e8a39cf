#include <fstream>  // The header forgets it.

#define TINYGLTF_IMPLEMENTATION
#include "mesh/gltf/tinygltf.hpp"
