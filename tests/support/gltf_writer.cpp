#include "support/gltf_writer.hpp"

#include <fmt/core.h>

#include "image/png.hpp"

namespace farfield::test {
namespace {

using Json = GltfWriter::Json;

void pad(std::string& bytes, char filler) { bytes.resize((bytes.size() + 3) / 4 * 4, filler); }

std::string word(std::size_t value) {
  return std::string(GltfWriter::bytesOf(std::array{static_cast<std::uint32_t>(value)}));
}

}  // namespace

int GltfWriter::add(const std::string& list, Json item) {
  root[list].push_back(std::move(item));
  return static_cast<int>(root[list].size()) - 1;
}

int GltfWriter::view(std::string_view bytes) {
  const Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  pad(buffer_ += bytes, '\0');
  return add("bufferViews", view);
}

int GltfWriter::accessorOf(std::string_view bytes, const std::string& type, int componentType,
                           std::size_t componentSize, bool normalized) {
  const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  return add("accessors", {{"bufferView", view(bytes)},
                           {"type", type},
                           {"componentType", componentType},
                           {"normalized", normalized},
                           {"count", bytes.size() / componentSize / width}});
}

int GltfWriter::mesh(const mesh::Primitive& primitive, int material) {
  const auto put = [&]<class Vector>(Json& into, const std::string& name,
                                     const mesh::SharedArray<Vector>& values) {
    if (values.empty()) return;
    constexpr std::size_t kSize = sizeof(values[0].x);
    into[name] = accessorOf(bytesOf(values), fmt::format("VEC{}", Vector::length()),
                            kSize == 2 ? 5123 : 5126, kSize);
  };
  Json part{{"indices", accessorOf(bytesOf(primitive.indices), "SCALAR", 5125, 4)}};
  if (primitive.topology != mesh::Topology::Triangles)
    part["mode"] = static_cast<int>(primitive.topology) - 1;
  if (material >= 0) part["material"] = material;
  Json& attributes = part["attributes"];
  put(attributes, "POSITION", primitive.positions);
  put(attributes, "NORMAL", primitive.normals);
  put(attributes, "TANGENT", primitive.tangents);
  put(attributes, "TEXCOORD_0", primitive.uvs[0]);
  put(attributes, "TEXCOORD_1", primitive.uvs[1]);
  put(attributes, "COLOR_0", primitive.colors);
  for (std::size_t set = 0; set < primitive.influences.size(); ++set) {
    put(attributes, fmt::format("JOINTS_{}", set), primitive.influences[set].joints);
    put(attributes, fmt::format("WEIGHTS_{}", set), primitive.influences[set].weights);
  }
  for (const mesh::MorphTarget& target : primitive.targets) {
    Json& offsets = part["targets"].emplace_back(Json::object());
    put(offsets, "POSITION", target.positions);
    put(offsets, "NORMAL", target.normals);
    put(offsets, "TANGENT", target.tangents);
  }
  return add("meshes", {{"primitives", Json::array({part})}});
}

int GltfWriter::texture(const Image& image) { return texture(encodePng(image)); }

int GltfWriter::texture(std::string_view encoded) {
  const char* const type = encoded.starts_with("\x89PNG") ? "image/png" : "image/jpeg";
  return add("textures",
             {{"source", add("images", {{"bufferView", view(encoded)}, {"mimeType", type}})}});
}

int GltfWriter::animation(int node, const std::string& path, const std::vector<float>& times,
                          const std::vector<float>& values, const std::string& interpolation) {
  const char* const type = path == "weights" ? "SCALAR" : path == "rotation" ? "VEC4" : "VEC3";
  const Json sampler{{"input", accessor("SCALAR", times)},
                     {"output", accessor(type, values)},
                     {"interpolation", interpolation}};
  const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
  return add("animations",
             {{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
}

Json GltfWriter::withBuffer(const std::string& uri) const {
  Json whole = root;
  if (buffer_.empty() || whole.contains("buffers")) return whole;
  whole["buffers"][0]["byteLength"] = buffer_.size();
  if (!uri.empty()) whole["buffers"][0]["uri"] = uri;
  return whole;
}

std::string GltfWriter::glb() const {
  std::string text = withBuffer("").dump();
  pad(text, ' ');
  return fmt::format("glTF{}{}{}JSON{}{}BIN{}{}", word(2), word(28 + text.size() + buffer_.size()),
                     word(text.size()), text, word(buffer_.size()), '\0', buffer_);
}

std::string GltfWriter::gltf(const std::string& uri) const {
  return withBuffer(uri.empty() ? dataUri(buffer_) : uri).dump(2);
}

std::string GltfWriter::dataUri(std::string_view bytes) {
  std::string uri = "data:application/octet-stream;base64,";
  for (; !bytes.empty(); bytes.remove_prefix(std::min<std::size_t>(3, bytes.size()))) {
    unsigned group = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      group = group << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      const unsigned six = group >> (18 - 6 * i) & 63;
      uri += i > bytes.size()
                 ? '='
                 : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[six];
    }
  }
  return uri;
}

}  // namespace farfield::test
