#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/disk_cache.hpp"
#include "shader/source_files.hpp"

/// Compilers' results in a DiskCache. A struct is kept by way of `fields(archive, value)`, which
/// lists its members for writing and reading alike.
namespace farfield {

class EntryWriter {
 public:
  template <class... Values>
  void operator()(Values&... values) {
    (write(values), ...);
  }
  const std::string& bytes() const { return bytes_; }

 private:
  template <class Value>
  void write(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      write(size);
      for (auto& element : value) write(element);
    } else {
      fields(*this, value);
    }
  }

  std::string bytes_;
};

/// Trusts its bytes, since the cache's checksum and the compiler's fingerprint vouch for them.
class EntryReader {
 public:
  explicit EntryReader(const std::string& bytes) : next_(bytes.data()) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

 private:
  template <class Value>
  void read(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(&value, next_, sizeof value);
      next_ += sizeof value;
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = 0;
      read(size);
      value.resize(size);
      for (auto& element : value) read(element);
    } else {
      fields(*this, value);
    }
  }

  const char* next_;
};

void fields(auto& archive, Dependency& value) { archive(value.path, value.embedded, value.hash); }

/// The result of `compile(files)`, from the cache if none of the files it read has changed.
template <class Result, class Compile>
Result compileCached(const DiskCache& cache, Hash key, SourceFiles files, Compile compile) {
  std::vector<Dependency> dependencies;
  Result result;
  if (const std::optional<std::string> entry = cache.load(key)) {
    EntryReader{*entry}(dependencies, result);
    if (std::ranges::all_of(dependencies, &Dependency::isCurrent)) return result;
  }
  result = compile(files);
  dependencies = files.dependencies();
  EntryWriter writer;
  writer(dependencies, result);
  cache.store(key, writer.bytes());
  return result;
}

}  // namespace farfield
