#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shader/ir_import.hpp"
#include "shader/lower_rewriter.hpp"

namespace farfield::ir {

/// Straight-line functions from shaders/math, copied in line wherever the rewriter has got to.
class ExactLibrary {
 public:
  ExactLibrary(Rewriter& code, const Module& library);

  /// Picks among overloads by the types of the arguments.
  Id call(std::string_view name, const std::vector<Id>& arguments);
  /// Calls a scalar function for each component of `type`. Scalar arguments go to every call.
  Id callForEach(std::string_view name, Id type, const std::vector<Id>& arguments);

 private:
  Id expand(const Function& function, const std::vector<Id>& arguments);

  Rewriter& code_;
  const Module& library_;
  Importer importer_;
  std::multimap<std::string, const Function*, std::less<>> byName_;
  std::unordered_map<Id, const Function*> byId_;
};

}  // namespace farfield::ir
