#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "golden/record.hpp"

namespace farfield::golden {

inline constexpr std::string_view kPictureSuffix = ".png";
inline constexpr std::string_view kRecordSuffix = ".record";

/// Throws unless `name` can be that of a probe or a picture, and so of a file.
void checkName(const std::string& name);

/// A folder of pictures, NAME.png, each with its record, NAME.record. It need not exist yet.
class Store {
 public:
  explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path picture(const std::string& name) const;
  std::filesystem::path record(const std::string& name) const;

  /// Of all that have a picture or a record, in order.
  std::vector<std::string> names() const;
  /// Of every file in the folder, however deep.
  std::uintmax_t bytes() const;

  bool hasPicture(const std::string& name) const;
  Record readRecord(const std::string& name) const;
  void writeRecord(const std::string& name, const Record& record) const;
  /// Both files or neither, but for a kill between the two, after which the record shows as stale.
  void copyFrom(const Store& source, const std::string& name) const;
  void remove(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

/// Where a run leaves its pictures and reports.
struct OutFolder {
  explicit OutFolder(const std::filesystem::path& folder)
      : actual(folder),
        expected(folder / "expected"),
        diff(folder / "diff"),
        passes(folder / "passes") {}

  Store actual;
  /// These two hold only what did not match.
  Store expected;
  Store diff;
  std::filesystem::path passes;

  /// Throws if anything written here would land among the goldens.
  void requireApartFrom(const Store& goldens) const;
};

}  // namespace farfield::golden
