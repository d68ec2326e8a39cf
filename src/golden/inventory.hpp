#pragma once

#include "golden/results.hpp"
#include "golden/store.hpp"

namespace farfield::golden {

/// Adds a problem to `results` if the goldens take more room than the options allow.
void checkStoreSize(const Store& goldens, const Options& options, Results& results);

}  // namespace farfield::golden
