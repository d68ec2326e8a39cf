#include "mesh/choice.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/names.hpp"

namespace farfield::mesh {

std::size_t choose(std::string_view kind, const std::string& wanted,
                   std::span<const std::string> names) {
  const auto named = std::ranges::find(names, wanted);
  if (named != names.end()) return named - names.begin();
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (std::to_string(index) == wanted) return index;
  }
  fail("no {} '{}' among the model's {}{}", kind, wanted, names.size(), didYouMean(wanted, names));
}

}  // namespace farfield::mesh
