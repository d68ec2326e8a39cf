#pragma once

#include <memory>
#include <span>
#include <vector>

namespace farfield::mesh {

/// Immutable elements that copies share. Arrays with the same `data()` need only one upload.
template <class T>
class SharedArray {
 public:
  SharedArray() = default;
  SharedArray(std::vector<T> elements)
      : owner_(std::make_shared<const std::vector<T>>(std::move(elements))), view_(*owner_) {}
  // Moving copies, so that no array is left with a view and no owner.
  SharedArray(const SharedArray&) = default;
  SharedArray& operator=(const SharedArray&) = default;

  bool empty() const { return view_.empty(); }
  std::size_t size() const { return view_.size(); }
  const T* data() const { return view_.data(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& operator[](std::size_t index) const { return view_[index]; }

 private:
  std::shared_ptr<const std::vector<T>> owner_;
  std::span<const T> view_;
};

}  // namespace farfield::mesh
