#include "core/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace farfield {
namespace {

constexpr std::size_t kLongestList = 24;
constexpr std::size_t kLongestComparedName = 128;

/// Insertions, deletions, replacements and swaps of neighbours. Stops counting at `tooMany`.
std::size_t editDistance(std::string_view a, std::string_view b, std::size_t tooMany) {
  if (a.size() >= b.size() + tooMany || b.size() >= a.size() + tooMany) return tooMany;
  // Generated names share long prefixes.
  const std::size_t shared = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(shared);
  b.remove_prefix(shared);
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replace});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    if (std::ranges::min(row) >= tooMany) return tooMany;
  }
  return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string didYouMean(std::string_view unknown, std::span<const std::string> known) {
  const std::string wanted = lowerCase(unknown.substr(0, kLongestComparedName));
  std::vector<std::string> names(known.begin(), known.end());
  std::erase(names, "");
  const std::string* closest = names.size() == 1 ? names.data() : nullptr;
  std::size_t fewestEdits = 2 + wanted.size() / 4;
  for (const std::string& name : names) {
    const std::size_t edits = editDistance(wanted, lowerCase(name), fewestEdits);
    if (edits < fewestEdits) {
      closest = &name;
      fewestEdits = edits;
    }
  }
  if (closest) return fmt::format("; did you mean '{}'?", *closest);
  if (names.empty() || names.size() > kLongestList) return {};
  return fmt::format("; did you mean one of {}?", fmt::join(names, ", "));
}

}  // namespace farfield
