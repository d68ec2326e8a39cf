#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace farfield {

/// A file that a compilation read, or looked for.
struct Dependency {
  std::string path;
  bool embedded = false;
  /// Zero if it was not there.
  Hash hash;

  bool isCurrent() const;
};

/// The files of one compilation, numbered in the order of opening. Each is included only once.
class SourceFiles {
 public:
  enum class Origin { Embedded, Generated, Disk };

  struct File {
    std::string name;
    Origin origin = Origin::Embedded;
    /// Whether the file is a plugin or its own include, whose names hide the library's.
    bool isOwn = false;
    std::string text;
  };

  explicit SourceFiles(std::map<std::string, std::string> generated = {})
      : generated_(std::move(generated)) {}

  /// Adds a file to compile. An embedded or disk file's text is read here.
  int open(File file);
  /// Follows an `#include`. Gives nothing for a file that is already in.
  std::optional<int> include(const std::string& name, int includer);
  /// What the preprocessor should read for a file. Call it as the preprocessor gets there.
  std::string enter(int index);

  const File& operator[](int index) const { return files_.at(index); }
  int size() const { return static_cast<int>(files_.size()); }
  SourceLocation locate(int file, int line) const;
  const std::vector<Dependency>& dependencies() const { return dependencies_; }

 private:
  File resolve(const std::string& name, const File& includer);

  std::map<std::string, std::string> generated_;
  std::deque<File> files_;
  std::set<std::pair<Origin, std::string>> opened_;
  std::set<std::string> libraryMacros_;
  std::vector<Dependency> dependencies_;
};

}  // namespace farfield
