#pragma once

#include <any>
#include <optional>
#include <typeindex>

#include "mesh/gltf/document.hpp"
#include "mesh/shared_array.hpp"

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

/// Unpacks accessors, each once however often it is used.
class Accessors {
 public:
  /// Checks that they all lie inside their buffer views.
  Accessors(const Document& document, Budget& budget);

  const Layout& layoutOf(int accessor) const { return slots_[accessor].dense; }
  /// For what Draco has decoded.
  void replace(int accessor, Layout layout) { slots_[accessor] = {std::move(layout)}; }

  /// `T` is a float, an index or a vector of them; a scalar takes any elements number by number.
  /// They must have `width` components, or fewer if `leastWidth` allows: the rest are then 1.
  template <class T>
  SharedArray<T> read(int accessor, std::size_t width, std::size_t leastWidth = 0);

 private:
  struct Slot {
    Layout dense;
    Layout sparseIndices;
    Layout sparseValues;
    std::map<std::type_index, std::any> unpacked;
  };

  template <class T>
  std::vector<T> unpack(const Slot& slot, std::size_t width);

  Budget& budget_;
  std::vector<Slot> slots_;
};

}  // namespace farfield::mesh::gltf
