#pragma once

#include <string>

#include "golden/results.hpp"
#include "golden/store.hpp"

namespace farfield::golden {

/// Compares the picture `name` in `out.actual` with its golden, and explains a mismatch from their
/// records. Unless they match, it leaves the golden and the difference in `out`.
PictureResult judge(const std::string& name, const Store& goldens, const OutFolder& out);

/// For a golden that no probe makes.
PictureResult judgeOrphan(const std::string& name, const Store& goldens, const OutFolder& out);

/// Makes the picture in `source` the golden, or only refreshes the record if the pixels match.
void accept(PictureResult& result, const Store& source, const Store& goldens);

}  // namespace farfield::golden
