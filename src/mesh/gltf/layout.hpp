#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>

#include "mesh/gltf/bytes.hpp"
#include "mesh/gltf/tinygltf.hpp"

namespace farfield::mesh::gltf {

/// How an accessor's numbers are stored.
struct Layout {
  /// None means zeros.
  std::optional<Bytes> bytes;
  int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
  bool normalized = false;
  /// Components an element.
  std::size_t width = 1;
  std::size_t count = 0;
  /// 0 if the elements are packed.
  std::size_t stride = 0;

  std::size_t elementSize() const {
    return width * tinygltf::GetComponentSizeInBytes(componentType);
  }
  std::size_t step() const { return stride ? stride : elementSize(); }
};

struct BufferView {
  Bytes bytes;
  std::size_t stride = 0;
};

/// A large assembly has hundreds of thousands, and tinygltf's own take five times the memory.
struct Accessor {
  struct Sparse {
    Layout indices;
    Layout values;
  };

  Layout dense;
  std::shared_ptr<const Sparse> sparse;
};

/// From one that has passed the schema. Checks that it lies inside its views.
Accessor accessorOf(const nlohmann::json& source, std::span<const BufferView> views);

}  // namespace farfield::mesh::gltf
