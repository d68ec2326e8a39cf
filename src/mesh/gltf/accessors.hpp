#pragma once

#include <any>
#include <map>

#include "mesh/gltf/document.hpp"
#include "mesh/shared_array.hpp"

namespace farfield::mesh::gltf {

/// Unpacks accessors, each once however often it is used.
class Accessors {
 public:
  Accessors(std::vector<Accessor> stored, Budget& budget)
      : budget_(budget), stored_(std::move(stored)) {}

  const Layout& layoutOf(int accessor) const { return stored_[accessor].dense; }
  /// For what Draco has decoded.
  void replace(int accessor, Layout layout);

  /// `T` is a float, an index or a vector of them; a scalar takes any elements number by number.
  /// They must have `width` components, or fewer if `leastWidth` allows: the rest are then 1.
  template <class T>
  SharedArray<T> read(int accessor, std::size_t width, std::size_t leastWidth = 0);

  /// Frees its memory. Nothing can be read afterwards.
  void release() {
    stored_ = std::vector<Accessor>();
    unpacked_.clear();
  }

 private:
  template <class T>
  std::vector<T> unpack(const Accessor& accessor, std::size_t width);

  Budget& budget_;
  std::vector<Accessor> stored_;
  std::multimap<int, std::any> unpacked_;
};

}  // namespace farfield::mesh::gltf
