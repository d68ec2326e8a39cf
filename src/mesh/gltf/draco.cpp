#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "mesh/gltf/import.hpp"

namespace farfield::mesh::gltf {
namespace {

/// Draco allocates whatever its header declares: about this much for each vertex and triangle.
constexpr std::size_t kWorkingBytes = 32;

void check(const draco::Status& status) {
  if (!status.ok()) fail("bad Draco data: {}", status.error_msg_string());
}

void payForDeclaredSize(draco::DecoderBuffer buffer, Budget& budget) {
  draco::DracoHeader header{};
  check(draco::PointCloudDecoder::DecodeHeader(&buffer, &header));
  if (header.version_major != 2 || header.version_minor != 2) {
    fail("Draco bitstream {}.{} is not glTF's 2.2", header.version_major, header.version_minor);
  }
  draco::GeometryMetadata metadata;
  std::uint8_t traversal = 0;
  bool readable = !(header.flags & METADATA_FLAG_MASK) ||
                  draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    readable = readable && buffer.Decode(&traversal);
  }
  // Both methods go on with the numbers of vertices and of triangles.
  std::array<std::uint32_t, 2> counts{};
  for (std::uint32_t& count : counts) readable = readable && draco::DecodeVarint(&count, &buffer);
  if (!readable) fail("bad Draco data: it is cut short");
  budget.spend(std::size_t{counts[0]} + counts[1], kWorkingBytes);
}

int componentTypeOf(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
      return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
      return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
      return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
      fail("its numbers are of a type that glTF does not have");
  }
}

Layout valuesOf(const draco::Mesh& mesh, int id, bool normalized, Budget& budget) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
  if (!attribute || attribute->num_components() == 0) fail("the data has no attribute {}", id);
  Layout layout{.componentType = componentTypeOf(attribute->data_type()),
                .normalized = normalized,
                .width = attribute->num_components(),
                .count = mesh.num_points()};
  budget.spend(layout.count, layout.elementSize());
  std::string bytes;
  bytes.reserve(layout.count * layout.elementSize());
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(point);
    if (value.value() >= attribute->size()) fail("bad Draco data: a vertex has no value");
    bytes.append(reinterpret_cast<const char*>(attribute->GetAddress(value)), layout.elementSize());
  }
  layout.bytes = Bytes(std::move(bytes));
  return layout;
}

std::vector<std::uint32_t> indicesOf(const draco::Mesh& mesh) {
  std::vector<std::uint32_t> indices;
  indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  }
  return indices;
}

}  // namespace

std::vector<std::uint32_t> decodeDraco(Import& import, const tinygltf::Primitive& source,
                                       const tinygltf::Value& extension) {
  const Bytes& view = import.document.views[extension.Get("bufferView").GetNumberAsInt()].bytes;
  import.budget.spend(view.size(), 1);
  const std::string bytes = view.read();
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  payForDeclaredSize(buffer, import.budget);
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  check(decoded.status());
  const draco::Mesh& mesh = *decoded.value();
  if (mesh.num_faces() == 0 || mesh.num_points() == 0) fail("the data has no triangles");

  for (const auto& [name, id] : indicesIn(extension, "attributes")) {
    const auto accessor = source.attributes.find(name);
    if (accessor == source.attributes.end()) continue;
    const bool normalized = import.accessors.layoutOf(accessor->second).normalized;
    import.accessors.replace(accessor->second, within(name, [&] {
                               return valuesOf(mesh, id, normalized, import.budget);
                             }));
  }
  return indicesOf(mesh);
}

}  // namespace farfield::mesh::gltf
