#include "render/resume.hpp"

#include "core/parallel.hpp"

namespace farfield {

std::vector<int> framesToDraw(const FrameFiles& files, FrameRange range, Extent size, bool resume) {
  std::vector<char> present(static_cast<std::size_t>(range.last - range.first) + 1);
  if (resume) {
    forEachInParallel(present.size(), [&](std::size_t i) {
      present[i] = files.has(range.first + static_cast<int>(i), size) ? 1 : 0;
    });
  }
  std::vector<int> missing;
  for (int frame = range.first; frame <= range.last; ++frame) {
    if (present[frame - range.first] == 0) missing.push_back(frame);
  }
  return missing;
}

std::vector<int> framesToCheck(FrameRange range, std::span<const int> missing) {
  std::vector<int> ends;
  int first = range.first;
  const auto endRunAt = [&](int last) {
    if (first <= last) ends.push_back(first);
    if (first < last) ends.push_back(last);
    first = last + 2;
  };
  for (const int frame : missing) endRunAt(frame - 1);
  endRunAt(range.last);
  return ends;
}

}  // namespace farfield
