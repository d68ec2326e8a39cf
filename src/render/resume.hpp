#pragma once

#include <span>
#include <vector>

#include "render/frame_files.hpp"

namespace farfield {

/// When resuming, only those that are not there, whole, and of this size.
std::vector<int> framesToDraw(const FrameFiles& files, FrameRange range, Extent size, bool resume);

/// Both ends of each run of frames that are kept: everywhere that they meet new ones or another
/// part.
std::vector<int> framesToCheck(FrameRange range, std::span<const int> missing);

}  // namespace farfield
