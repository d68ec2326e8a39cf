#pragma once

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <stb/stb_image_write.h>

#include "image/image.hpp"
#include "mesh/primitive.hpp"

/// Independent writers of the formats that a glTF file can hold.
namespace farfield::test {

inline std::string encodeJpeg(const Image& image) {
  std::string jpeg;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
  };
  const auto [width, height] = image.size();
  stbi_write_jpg_to_func(append, &jpeg, width, height, 4, image.pixels().data(), 100);
  return jpeg;
}

/// Attribute 0 has the positions, and 1 the normals.
inline std::string encodeDraco(const mesh::Primitive& shape, int method) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(static_cast<int>(shape.elementCount()));
  for (const auto& [kind, values] : {std::pair(draco::GeometryAttribute::POSITION, shape.positions),
                                     std::pair(draco::GeometryAttribute::NORMAL, shape.normals)}) {
    const int id = builder.AddAttribute(kind, 3, draco::DT_FLOAT32);
    for (std::size_t face = 0; face < shape.elementCount(); ++face) {
      const std::uint32_t* index = &shape.indices[3 * face];
      builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), &values[index[0]],
                                        &values[index[1]], &values[index[2]]);
    }
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
  draco::EncoderBuffer buffer;
  const draco::Status status = encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer);
  if (!status.ok()) throw std::runtime_error(status.error_msg_string());
  return {buffer.data(), buffer.size()};
}

}  // namespace farfield::test
