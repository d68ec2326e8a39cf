#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "golden/options.hpp"
#include "golden/results.hpp"

namespace farfield::golden {

/// A line for the shell that does `verb` ("update") to `names`, with the same folders and device.
std::string commandFor(const Options& options, std::string_view verb,
                       const std::vector<std::string>& names, std::string_view flags = {});

/// Fills in what to type next. `from` is the output to review, unless it is this machine's own.
void suggestCommands(Results& results, const Options& options, const std::string& from = {});

}  // namespace farfield::golden
