#include <algorithm>

#include "mesh/gltf/import.hpp"
#include "mesh/limits.hpp"

namespace farfield::mesh::gltf {
namespace {

constexpr const char* kDraco = "KHR_draco_mesh_compression";

using Attributes = std::map<std::string, int>;
using Indices = SharedArray<std::uint32_t>;

Topology topologyOf(int mode) {
  if (mode == TINYGLTF_MODE_POINTS) return Topology::Points;
  return mode < TINYGLTF_MODE_TRIANGLES ? Topology::Lines : Topology::Triangles;
}

/// Turns `count` corners, in any mode, into a plain list. With no `stored` ones they count up.
Indices unroll(const Indices& stored, std::size_t count, int mode, Budget& budget) {
  const auto corners = static_cast<std::size_t>(topologyOf(mode));
  const bool isList =
      mode == TINYGLTF_MODE_POINTS || mode == TINYGLTF_MODE_LINE || mode == TINYGLTF_MODE_TRIANGLES;
  if (count < corners || (isList && count % corners != 0)) {
    fail("{} corners do not make whole {}", count, corners == 3 ? "triangles" : "lines");
  }
  const std::size_t total = isList ? count : count * corners;
  budget.spend(total, sizeof(std::uint32_t));
  if (isList && !stored.empty()) return stored;

  std::vector<std::uint32_t> list;
  list.reserve(total);
  const auto add = [&](std::initializer_list<std::size_t> element) {
    for (const std::size_t corner : element)
      list.push_back(stored.empty() ? corner : stored[corner]);
  };
  for (std::size_t i = 0; i < (isList ? count : count + 1 - corners); ++i) {
    if (isList) {
      add({i});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      add({i, i + 1 + i % 2, i + 2 - i % 2});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      add({i + 1, i + 2, 0});
    } else {
      add({i, i + 1});
    }
  }
  if (mode == TINYGLTF_MODE_LINE_LOOP) add({count - 1, 0});
  return list;
}

Box boundsOfUsed(const Primitive& primitive) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const std::uint32_t index : primitive.indices) {
    if (index >= primitive.positions.size()) {
      fail("index {} is past its {} vertices", index, primitive.positions.size());
    }
    low = glm::min(low, primitive.positions[index]);
    high = glm::max(high, primitive.positions[index]);
  }
  return {low, high};
}

class VertexReader {
 public:
  VertexReader(Accessors& accessors, const Attributes& attributes, std::size_t count)
      : accessors_(accessors), attributes_(attributes), count_(count) {}

  /// Empty if there is no such attribute.
  template <class Vector>
  SharedArray<Vector> read(const std::string& name, std::size_t leastWidth = 0) const {
    const auto found = attributes_.find(name);
    if (found == attributes_.end()) return {};
    return within(name, [&] {
      const std::size_t count = accessors_.layoutOf(found->second).count;
      if (count != count_) fail("has {} elements, but POSITION has {}", count, count_);
      return accessors_.read<Vector>(found->second, Vector::length(), leastWidth);
    });
  }

  std::vector<Influences> influences() const {
    std::vector<Influences> sets;
    for (int set = 0;; ++set) {
      const Influences next{read<glm::u16vec4>(fmt::format("JOINTS_{}", set)),
                            read<glm::vec4>(fmt::format("WEIGHTS_{}", set))};
      if (next.joints.size() != next.weights.size()) {
        fail("has only one of JOINTS_{0} and WEIGHTS_{0}", set);
      }
      if (next.joints.empty()) return sets;
      sets.push_back(next);
    }
  }

 private:
  Accessors& accessors_;
  const Attributes& attributes_;
  std::size_t count_;
};

MorphTarget targetOf(const VertexReader& offsets, const Primitive& primitive) {
  MorphTarget target{offsets.read<glm::vec3>("POSITION")};
  if (!primitive.normals.empty()) target.normals = offsets.read<glm::vec3>("NORMAL");
  if (!primitive.tangents.empty()) target.tangents = offsets.read<glm::vec3>("TANGENT");
  return target;
}

void checkElementCount(Accessors& accessors, const Attributes& attributes, int mode) {
  const int corners = attributes.at(attributes.contains(kIndices) ? kIndices : "POSITION");
  const std::size_t each = mode == TINYGLTF_MODE_TRIANGLES ? 3 : mode == TINYGLTF_MODE_LINE ? 2 : 1;
  if (const std::size_t count = accessors.layoutOf(corners).count / each; count > kMaxTriangles) {
    fail("has {} triangles, lines or points; the limit is {}", count, kMaxTriangles);
  }
}

}  // namespace

std::optional<Primitive> readPrimitive(Import& import, const tinygltf::Primitive& source) {
  if (!source.attributes.contains("POSITION")) return {};
  Accessors& accessors = import.accessors;
  int mode = source.mode;
  checkElementCount(accessors, source.attributes, mode);
  Indices stored;
  if (const auto* draco = extensionOf(source, kDraco)) {
    stored = within(kDraco, [&] { return decodeDraco(import, source, *draco); });
    mode = TINYGLTF_MODE_TRIANGLES;
  } else if (source.attributes.contains(kIndices)) {
    stored = within(
        kIndices, [&] { return accessors.read<std::uint32_t>(source.attributes.at(kIndices), 1); });
  }

  const std::size_t count = accessors.layoutOf(source.attributes.at("POSITION")).count;
  const VertexReader vertices(accessors, source.attributes, count);
  const std::size_t material = source.material < 0 ? import.file.materials.size() : source.material;
  const auto uvs = [&](int set) {
    return vertices.read<glm::vec2>(fmt::format("TEXCOORD_{}", import.uvSources[material][set]));
  };
  Primitive primitive{.topology = topologyOf(mode),
                      .positions = vertices.read<glm::vec3>("POSITION"),
                      .normals = vertices.read<glm::vec3>("NORMAL"),
                      .uvs = {uvs(0), uvs(1)},
                      .colors = vertices.read<glm::vec4>("COLOR_0", 3),
                      .influences = vertices.influences(),
                      .material = material};
  if (!primitive.normals.empty()) primitive.tangents = vertices.read<glm::vec4>("TANGENT");
  primitive.indices = unroll(stored, stored.empty() ? count : stored.size(), mode, import.budget);
  primitive.bounds = boundsOfUsed(primitive);
  for (const Attributes& target : source.targets) {
    primitive.targets.push_back(within("targets", primitive.targets.size(), [&] {
      return targetOf({accessors, target, count}, primitive);
    }));
  }
  return primitive;
}

}  // namespace farfield::mesh::gltf
