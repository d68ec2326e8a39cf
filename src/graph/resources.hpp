#pragma once

#include <cstddef>
#include <variant>

#include "core/extent.hpp"
#include "image/texels.hpp"

namespace farfield::graph {

/// A texture's size: a fraction of the frame's, rounded up, or a fixed one.
class Size {
 public:
  static constexpr Size full() { return {1, {}}; }
  static constexpr Size half() { return {2, {}}; }
  static constexpr Size quarter() { return {4, {}}; }
  static constexpr Size fixed(Extent size) { return {0, size}; }

  constexpr Extent in(Extent frame) const {
    if (divisor_ == 0) return fixed_;
    return {(frame.width + divisor_ - 1) / divisor_, (frame.height + divisor_ - 1) / divisor_};
  }

 private:
  constexpr Size(int divisor, Extent size) : divisor_(divisor), fixed_(size) {}

  int divisor_;
  Extent fixed_;
};

struct TextureDesc {
  Format format = Format::RGBA16F;
  Size size = Size::full();
  /// What it holds may differ from run to run, so it is not among a pass's captured outputs.
  bool scratch = false;
};

struct BufferDesc {
  std::size_t bytes = 0;
  /// It has gaps that nothing writes or reads, so it is not among a pass's captured outputs.
  bool scratch = false;

  bool operator==(const BufferDesc&) const = default;
};

struct TextureShape {
  Format format = Format::RGBA16F;
  Extent size;

  bool operator==(const TextureShape&) const = default;
};

/// Resources of equal shape can take turns in the same memory.
using Shape = std::variant<TextureShape, BufferDesc>;

/// A resource as it stands after a number of writes.
struct Version {
  int resource = -1;
  int number = 0;

  bool operator==(const Version&) const = default;
};

struct Texture : Version {};
struct Buffer : Version {};

/// A resource that outlives the frame. `previous` holds what `next` held when the last frame
/// ended, or zeros.
template <class Handle>
struct History {
  Handle previous;
  Handle next;
};

}  // namespace farfield::graph
