#pragma once

#include "core/error.hpp"
#include "mesh/gltf/layout.hpp"

namespace farfield::mesh::gltf {

/// A primitive's indices are listed among its attributes, because tinygltf refuses indices that
/// have no buffer view, as Draco's and sparse ones do not.
inline constexpr const char* kIndices = "indices";

/// A file that has passed the schema: its indices are in range, its buffer views lie inside their
/// buffers, and its accessors inside their views.
struct Document {
  /// Without the lists below.
  tinygltf::Model description;
  /// tinygltf's forms of these are so large that each is made only while it is needed.
  std::vector<std::string> meshTexts;
  std::vector<std::string> nodeTexts;
  /// By node.
  std::vector<std::vector<int>> children;
  std::vector<BufferView> views;
  std::vector<Accessor> accessors;
  /// Still encoded.
  std::vector<Bytes> images;
  /// Of the JSON and of the distinct buffers and images.
  std::size_t storedBytes = 0;

  /// Each can be taken once. A node comes without its children.
  tinygltf::Mesh takeMesh(std::size_t index);
  tinygltf::Node takeNode(std::size_t index);
};

Document readDocument(const std::filesystem::path& path);

/// Stops a small file from asking for vast memory or time.
class Budget {
 public:
  explicit Budget(std::size_t storedBytes);
  /// Call before allocating.
  void spend(std::size_t count, std::size_t bytesEach);

 private:
  std::size_t limit_;
  std::size_t spent_ = 0;
};

/// Runs `action`, and puts `place` before any Error that it throws.
template <class Action>
auto within(std::string_view place, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    fail("{}: {}", place, error.what());
  }
}

/// The same for an element of a list.
template <class Action>
auto within(std::string_view list, std::size_t index, Action action) {
  return within(fmt::format("{}[{}]", list, index), action);
}

/// Null if `owner` does not have it.
template <class Owner>
const tinygltf::Value* extensionOf(const Owner& owner, const std::string& name) {
  const auto found = owner.extensions.find(name);
  return found == owner.extensions.end() ? nullptr : &found->second;
}

inline double numberOr(const tinygltf::Value& object, const std::string& key, double fallback) {
  return object.Has(key) ? object.Get(key).GetNumberAsDouble() : fallback;
}

template <class Vector>
Vector vectorOr(const tinygltf::Value& object, const std::string& key, Vector vector) {
  for (int i = 0; object.Has(key) && i < Vector::length(); ++i) {
    vector[i] = static_cast<Vector::value_type>(object.Get(key).Get(i).GetNumberAsDouble());
  }
  return vector;
}

template <class Vector>
Vector vectorOr(const std::vector<double>& numbers, Vector vector) {
  for (int i = 0; !numbers.empty() && i < Vector::length(); ++i) {
    vector[i] = static_cast<Vector::value_type>(numbers[i]);
  }
  return vector;
}

/// The members of the object `owner[key]`, which are all indices.
std::map<std::string, int> indicesIn(const tinygltf::Value& owner, const std::string& key);

}  // namespace farfield::mesh::gltf
