#include "mesh/gltf/accessors.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/primitive.hpp"

namespace farfield::mesh::gltf {
namespace {

constexpr std::size_t kBytesAtOnce = 1 << 20;

template <class T>
struct ScalarOf {
  using Type = T;
};
template <glm::length_t Length, class Scalar>
struct ScalarOf<glm::vec<Length, Scalar>> {
  using Type = Scalar;
};

template <class Scalar, class Stored>
Scalar convert(Stored stored, bool normalized) {
  if constexpr (std::is_floating_point_v<Stored>) {
    if (!std::isfinite(stored)) fail("holds {}, which is not a finite number", stored);
  } else if constexpr (std::is_floating_point_v<Scalar>) {
    constexpr auto kOne = static_cast<Scalar>(std::numeric_limits<Stored>::max());
    if (normalized) return std::max<Scalar>(static_cast<Scalar>(stored) / kOne, -1);
  }
  return static_cast<Scalar>(stored);
}

template <class Stored, class Scalar>
void copyAs(const Layout& layout, Scalar* out, std::size_t outWidth) {
  constexpr bool kFits = std::is_floating_point_v<Scalar> ||
                         (std::is_unsigned_v<Stored> && sizeof(Stored) <= sizeof(Scalar));
  if (!kFits) fail("must hold unsigned integers of at most {} bits", 8 * sizeof(Scalar));
  const std::size_t step = layout.step();
  const std::size_t batch = kBytesAtOnce / step;
  for (std::size_t first = 0; first < layout.count; first += batch) {
    const std::size_t count = std::min(batch, layout.count - first);
    const std::string bytes =
        layout.bytes->slice(first * step, (count - 1) * step + layout.elementSize()).read();
    for (std::size_t element = 0; element < count; ++element, out += outWidth) {
      for (std::size_t i = 0; i < layout.width; ++i) {
        const auto stored = loadUnaligned<Stored>(&bytes[element * step + i * sizeof(Stored)]);
        out[i] = convert<Scalar>(stored, layout.normalized);
      }
    }
  }
}

template <class Scalar>
void copy(const Layout& layout, Scalar* out, std::size_t outWidth) {
  if (!layout.bytes) return;
  switch (layout.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return copyAs<std::int8_t>(layout, out, outWidth);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return copyAs<std::uint8_t>(layout, out, outWidth);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return copyAs<std::int16_t>(layout, out, outWidth);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return copyAs<std::uint16_t>(layout, out, outWidth);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return copyAs<std::uint32_t>(layout, out, outWidth);
    default:
      return copyAs<float>(layout, out, outWidth);
  }
}

}  // namespace

void Accessors::replace(int accessor, Layout layout) {
  stored_[accessor] = {std::move(layout)};
  unpacked_.erase(accessor);
}

template <class T>
std::vector<T> Accessors::unpack(const Accessor& accessor, std::size_t width) {
  using Scalar = ScalarOf<T>::Type;
  const Layout& dense = accessor.dense;
  budget_.spend(dense.count, width * sizeof(Scalar));
  std::vector<T> elements(dense.count * width * sizeof(Scalar) / sizeof(T), T(0));
  auto* const out = reinterpret_cast<Scalar*>(elements.data());
  for (std::size_t i = dense.width; i < width; ++i) {
    for (std::size_t element = 0; element < dense.count; ++element) out[element * width + i] = 1;
  }
  copy(dense, out, width);
  if (!accessor.sparse) return elements;

  std::vector<std::uint32_t> indices(accessor.sparse->indices.count);
  std::vector<Scalar> values(indices.size() * dense.width);
  copy(accessor.sparse->indices, indices.data(), 1);
  copy(accessor.sparse->values, values.data(), dense.width);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= dense.count) {
      fail("sparse index {} is past its {} elements", indices[i], dense.count);
    }
    std::copy_n(&values[i * dense.width], dense.width, out + indices[i] * width);
  }
  return elements;
}

template <class T>
SharedArray<T> Accessors::read(int accessor, std::size_t width, std::size_t leastWidth) {
  return within("accessors", accessor, [&] {
    const std::size_t given = layoutOf(accessor).width;
    if (given != width && given != leastWidth) {
      fail("has {} components an element, not {}", given, width);
    }
    for (auto [known, end] = unpacked_.equal_range(accessor); known != end; ++known) {
      if (const auto* array = std::any_cast<SharedArray<T>>(&known->second)) return *array;
    }
    SharedArray<T> array = unpack<T>(stored_[accessor], width);
    unpacked_.emplace(accessor, array);
    return array;
  });
}

template SharedArray<float> Accessors::read(int, std::size_t, std::size_t);
template SharedArray<glm::vec2> Accessors::read(int, std::size_t, std::size_t);
template SharedArray<glm::vec3> Accessors::read(int, std::size_t, std::size_t);
template SharedArray<glm::vec4> Accessors::read(int, std::size_t, std::size_t);
template SharedArray<std::uint32_t> Accessors::read(int, std::size_t, std::size_t);
template SharedArray<glm::u16vec4> Accessors::read(int, std::size_t, std::size_t);

}  // namespace farfield::mesh::gltf
