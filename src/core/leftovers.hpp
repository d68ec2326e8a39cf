#pragma once

#include <filesystem>
#include <string>

#include "core/descriptor.hpp"

/// A process that is killed cannot clear up, so the next one does it.
namespace farfield {

/// Until it is closed, or its process dies, this file or folder is no leftover. Call it before
/// putting anything in.
void markInUse(const Descriptor& opened);

/// Removes what it can of this user's files and folders that match `glob` and are not in use.
void removeLeftovers(const std::filesystem::path& folder, const std::string& glob);

}  // namespace farfield
