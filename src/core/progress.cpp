#include "core/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <utility>

namespace farfield {

std::string progressLine(std::string_view what, std::int64_t done, std::int64_t total,
                         double secondsLeft) {
  constexpr int kWidth = 20;
  const std::string filled(static_cast<std::size_t>(done * kWidth / total), '#');
  std::string line = fmt::format("{} [{:-<{}}] {}/{}", what, filled, kWidth, done, total);
  if (secondsLeft < 0) return line;
  const long long left = std::llround(secondsLeft);
  if (left < 3600) return fmt::format("{}, {}:{:02} left", line, left / 60, left % 60);
  return fmt::format("{}, {}:{:02}:{:02} left", line, left / 3600, left / 60 % 60, left % 60);
}

void ProgressBar::update(std::int64_t done, std::int64_t total) {
  if (total < 2) return;
  const Clock::time_point now = Clock::now();
  if (done == 1) start_ = now;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  if (!terminal && done > 2 && done < total && now - shown_ < std::chrono::seconds(5)) return;
  shown_ = now;
  const double spent = std::chrono::duration<double>(now - start_).count();
  const double left =
      done > 1 ? spent * static_cast<double>(total - done) / static_cast<double>(done - 1) : -1;
  erase();
  onScreen_ = terminal && done < total;
  fmt::print(stderr, "{}{}", progressLine(what_, done, total, left), onScreen_ ? "" : "\n");
}

void ProgressBar::erase() {
  if (std::exchange(onScreen_, false)) std::fputs("\r\x1B[K", stderr);
}

}  // namespace farfield
