#pragma once

#include <map>

namespace farfield {

/// Keeps values for as long as they go on being asked for.
template <class Key, class Value>
class Recent {
 public:
  /// `make` is called only if the key is new. The reference is good until the next `sweep`.
  template <class Make>
  Value& get(const Key& key, const Make& make) {
    auto found = entries_.find(key);
    if (found == entries_.end()) found = entries_.emplace(key, Entry{make()}).first;
    found->second.used = true;
    return found->second.value;
  }

  /// Drops what nobody has asked for since the last sweep.
  void sweep() {
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [key, entry] : entries_) entry.used = false;
  }

 private:
  struct Entry {
    Value value;
    bool used = false;
  };

  std::map<Key, Entry> entries_;
};

}  // namespace farfield
