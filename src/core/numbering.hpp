#pragma once

#include <cstdint>
#include <map>

namespace farfield {

/// Numbers keys from 0 as they first come. The same key twice in a row costs no search.
template <class Key>
class Numbering {
 public:
  std::uint32_t of(const Key& key) {
    if (last_ == nullptr || last_->first != key)
      last_ = &*numbers_.try_emplace(key, numbers_.size()).first;
    return last_->second;
  }

 private:
  std::map<Key, std::uint32_t> numbers_;
  const std::pair<const Key, std::uint32_t>* last_ = nullptr;
};

}  // namespace farfield
