#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "graph/resources.hpp"

namespace farfield::graph {

enum class PassId : int {};

/// How a shader reaches a resource, which decides the barrier it needs.
enum class Access { Sampled, Image, Uniform, Storage };

enum class Lifetime {
  Transient,  ///< Undefined until written, and gone after its last use unless it is kept.
  Imported,   ///< Owned by the caller, who sees every write.
  Previous,   ///< The read-only half of a history.
  Next,       ///< The half of a history that this frame writes.
};

struct Resource {
  std::string name;
  Shape shape;
  Lifetime lifetime = Lifetime::Transient;
  /// Version n was written by writers[n - 1].
  std::vector<PassId> writers;
  /// Whether its last version is a result of the frame.
  bool kept = false;
  bool scratch = false;

  bool isResult() const { return kept || lifetime != Lifetime::Transient; }
  bool startsUndefined() const {
    return lifetime == Lifetime::Transient || lifetime == Lifetime::Next;
  }
};

struct Use {
  /// What the pass finds. If it writes, it leaves the next version.
  Version version;
  Access access = Access::Sampled;
  bool reads = false;
  bool writes = false;
};

struct Pass {
  std::string name;
  std::vector<Use> uses;
};

/// What a frame's passes read and write. It only describes: `makePlan` orders it.
class Graph {
 public:
  explicit Graph(Extent frameSize) : frameSize_(frameSize) {}

  Texture create(std::string name, const TextureDesc& desc);
  Buffer create(std::string name, const BufferDesc& desc);
  Texture import(std::string name, const TextureDesc& desc);
  Buffer import(std::string name, const BufferDesc& desc);
  /// The name identifies it from frame to frame.
  History<Texture> history(const std::string& name, const TextureDesc& desc);
  History<Buffer> history(const std::string& name, const BufferDesc& desc);

  PassId addPass(std::string name);

  void read(PassId pass, Texture texture, Access access = Access::Sampled);
  void read(PassId pass, Buffer buffer, Access access = Access::Storage);

  /// The pass replaces all of the contents. Returns the version it leaves.
  template <std::derived_from<Version> Handle>
  [[nodiscard]] Handle write(PassId pass, Handle handle) {
    return {addWrite(pass, handle, /*reads=*/false)};
  }

  /// The pass reads the contents, or leaves some as they were. Returns the version it leaves.
  template <std::derived_from<Version> Handle>
  [[nodiscard]] Handle modify(PassId pass, Handle handle) {
    return {addWrite(pass, handle, /*reads=*/true)};
  }

  /// Makes this a result of the frame, as writes to imports and histories are already. Passes that
  /// lead to no result are culled.
  void keep(Version version);

  Extent frameSize() const { return frameSize_; }
  Extent sizeOf(Texture texture) const;
  std::span<const Pass> passes() const { return passes_; }
  std::span<const Resource> resources() const { return resources_; }
  const Pass& operator[](PassId pass) const { return passes_.at(static_cast<std::size_t>(pass)); }
  const Resource& operator[](Version version) const;

 private:
  Shape shapeOf(const TextureDesc& desc) const;
  Version add(std::string name, const Shape& shape, Lifetime lifetime);
  History<Version> addHistory(const std::string& name, const Shape& shape);
  void addUse(PassId pass, const Use& use);
  Version addWrite(PassId pass, Version version, bool reads);
  bool owns(Version version) const;

  Extent frameSize_;
  std::vector<Resource> resources_;
  std::vector<Pass> passes_;
};

}  // namespace farfield::graph
