#pragma once

// tinygltf parses the description only: the bytes of buffers and images never pass through it.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
// libdraco exports another version of tinygltf, and so may a user's program.
#define tinygltf farfield_tinygltf

#include <tiny_gltf.h>
