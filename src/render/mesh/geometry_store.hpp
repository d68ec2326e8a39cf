#pragma once

#include "core/recent.hpp"
#include "render/mesh/texel_pool.hpp"
#include "render/mesh/triangle_tree.hpp"

namespace farfield::raster {

/// A primitive on the device.
struct StoredGeometry {
  const TriangleTree& tree;
  Address triangles;
  Address vertices;
  Address uvs;
  Address tints;
};

/// Uploads each array once, and keeps it while it is used.
class GeometryStore {
 public:
  explicit GeometryStore(TexelPool& pool) : pool_(pool) {}

  /// `shape` is `rest`, or what it has been deformed into.
  StoredGeometry find(const mesh::Primitive& rest, const mesh::Primitive& shape);
  void sweep();

 private:
  /// The arrays that something was made from.
  using Key = std::pair<const void*, const void*>;

  struct Upload {
    /// Holds the arrays, so that no others take their addresses.
    mesh::Primitive source;
    TexelPool::Range range;
    mesh::SharedArray<Texel> triangles;
  };

  Address attributesOf(const mesh::Primitive& shape, Recent<Key, Upload>& uploads, const Key& key,
                       Texel (*pack)(const mesh::Primitive&, std::size_t));

  TexelPool& pool_;
  Recent<std::pair<Key, mesh::Topology>, Upload> triangles_;
  Recent<Key, TriangleTree> trees_;
  Recent<Key, Upload> vertices_;
  Recent<Key, Upload> uvs_;
  Recent<Key, Upload> tints_;
};

}  // namespace farfield::raster
