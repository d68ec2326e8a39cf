#include "mesh/gltf/layout.hpp"

#include <nlohmann/json.hpp>

#include "mesh/gltf/document.hpp"

namespace farfield::mesh::gltf {
namespace {

/// `type` is SCALAR, or VEC or MAT and a digit.
std::size_t componentsIn(const std::string& type) {
  if (type == "SCALAR") return 1;
  const std::size_t side = type.back() - '0';
  return type.starts_with("MAT") ? side * side : side;
}

Layout placed(Layout layout, const nlohmann::json& place, std::span<const BufferView> views) {
  const std::size_t view = place["bufferView"];
  if (layout.stride != 0 && layout.stride < layout.elementSize()) {
    fail("its elements take {} bytes, more than the byteStride of bufferViews[{}]",
         layout.elementSize(), view);
  }
  const std::size_t size = (layout.count - 1) * layout.step() + layout.elementSize();
  layout.bytes = within("bufferViews", view, [&] {
    return views[view].bytes.slice(place.value("byteOffset", 0UL), size);
  });
  return layout;
}

}  // namespace

Accessor accessorOf(const nlohmann::json& source, std::span<const BufferView> views) {
  Accessor accessor{{.componentType = source["componentType"],
                     .normalized = source.value("normalized", false),
                     .width = componentsIn(source["type"]),
                     .count = source["count"]}};
  if (source.contains("sparse")) {
    const nlohmann::json& sparse = source["sparse"];
    Layout values = accessor.dense;
    values.count = sparse["count"];
    if (values.count > accessor.dense.count) fail("sparse.count is more than its count");
    const Layout indices{.componentType = sparse["indices"]["componentType"],
                         .count = values.count};
    accessor.sparse = std::make_shared<const Accessor::Sparse>(Accessor::Sparse{
        placed(indices, sparse["indices"], views), placed(values, sparse["values"], views)});
  }
  if (source.contains("bufferView")) {
    accessor.dense.stride = views[source["bufferView"]].stride;
    accessor.dense = placed(accessor.dense, source, views);
  }
  return accessor;
}

}  // namespace farfield::mesh::gltf
