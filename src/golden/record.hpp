#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "render/renderer.hpp"

namespace farfield::golden {

struct PassHash {
  std::string pass;
  std::string resource;
  std::string format;
  Extent size;
  Hash hash;

  bool operator==(const PassHash&) const = default;
};

/// What a picture was made from. It explains a mismatch, and never decides one.
struct Record {
  Extent size;
  Hash pixels;
  /// In the order they ran.
  std::vector<PassHash> passes;

  bool operator==(const Record&) const = default;
};

/// Covers the size too.
Hash hashOfPixels(const Image& image);

Record recordOf(const Picture& picture);

std::string formatRecord(const Record& record);

/// `file` is for errors.
Record parseRecord(std::string_view text, const std::string& file);

struct PassChange {
  /// Empty if every pass is the same.
  std::string pass;
  /// "march (output 'hit')"
  std::string description;
};

PassChange firstChange(const Record& before, const Record& after);

}  // namespace farfield::golden
