#include "scene/clip.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/parse.hpp"

namespace farfield {
namespace {

constexpr int kMaxDigits = 20;

/// Negative unless all of `text` is a number from 0 to `limit`.
int parseUpTo(std::string_view text, int limit) {
  const int number = parseInteger(text).value_or(-1);
  return number <= limit ? number : -1;
}

[[noreturn]] void failOnPattern(std::string_view pattern) {
  fail("'{}' needs exactly one %d or %04d for the frame's number; write %% for a percent sign",
       pattern);
}

}  // namespace

FrameRange parseFrameRange(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const FrameRange range{parseUpTo(text.substr(0, dots), kMaxFrameNumber),
                         parseUpTo(last, kMaxFrameNumber)};
  if (range.first < 0 || range.last < range.first) {
    fail("'{}' is not a range of frames: write FIRST..LAST, in order, each from 0 to {}", text,
         kMaxFrameNumber);
  }
  return range;
}

void checkFps(double fps) {
  if (!std::isfinite(fps) || fps <= 0) fail("fps must be a number above 0, not {}", fps);
}

FramePattern::FramePattern(std::string_view pattern) {
  bool numbered = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern.substr(i).starts_with("%%")) {
      ++i;
    } else if (pattern[i] == '%') {
      const std::size_t end = pattern.find('d', i);
      if (numbered || end == std::string_view::npos) failOnPattern(pattern);
      digits_ = end == i + 1 ? 0 : parseUpTo(pattern.substr(i + 1, end - i - 1), kMaxDigits);
      if (digits_ < 0) failOnPattern(pattern);
      numbered = true;
      i = end;
      continue;
    }
    (numbered ? after_ : before_) += pattern[i];
  }
  if (!numbered) failOnPattern(pattern);
}

std::string FramePattern::nameOf(int frame) const {
  return fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
}

}  // namespace farfield
