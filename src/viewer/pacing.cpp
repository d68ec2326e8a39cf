#include "viewer/pacing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "scene/schema.hpp"

namespace farfield::viewer {

std::optional<Pace> PaceMeter::add(const Pace& frame) {
  constexpr double kSpan = 500;
  sum_ = {sum_.cost + frame.cost, sum_.wait + frame.wait};
  ++frames_;
  if (sum_.interval() < kSpan) return std::nullopt;
  const Pace mean{sum_.cost / frames_, sum_.wait / frames_};
  *this = {};
  return mean;
}

std::string describeRate(const Pace& pace) {
  const double rate = 1000 / pace.interval();
  return fmt::format("{:.{}f} fps ({:.1f} ms/frame)", rate, rate < 9.95 ? 1 : 0, pace.cost);
}

std::optional<int> displayPacing(const Pace& pace, double hertz) {
  constexpr double kSmallShare = 0.25;
  constexpr double kClose = 0.1;
  if (pace.cost > kSmallShare * pace.wait) return std::nullopt;
  // Work that overlaps the display's delay shortens the wait, and leaves the interval whole.
  for (const double time : {pace.interval(), pace.wait}) {
    const double refreshes = time * hertz / 1000;
    const double whole = std::round(refreshes);
    if (whole >= 2 && std::abs(refreshes - whole) <= kClose) return static_cast<int>(whole);
  }
  return std::nullopt;
}

std::string diagnosePacing(const Pace& pace, double hertz) {
  const std::optional<int> refreshes = displayPacing(pace, hertz);
  if (!refreshes) return {};
  return fmt::format(
      "The display is pacing the frame, not the scene: a frame costs {:.1f} ms, but the display "
      "takes one every {} refreshes at {} Hz. Try --vsync adaptive or off, or 'vsync' in [render].",
      pace.cost, *refreshes, hertz);
}

std::string describeVsync(Vsync wanted, Vsync applied) {
  const auto name = [](Vsync mode) { return schema::namesOf(mode).at(static_cast<int>(mode)); };
  if (wanted == applied) return "vsync: " + name(applied);
  return fmt::format("vsync: {} (this driver does not support {})", name(applied), name(wanted));
}

double percentile(std::vector<double> values, double percent) {
  std::ranges::sort(values);
  const double rank = std::ceil(percent * static_cast<double>(values.size()) / 100);
  return values.at(static_cast<std::size_t>(std::max(rank, 1.0)) - 1);
}

std::string tabulatePaces(std::span<const Pace> frames, double hertz) {
  const auto at = [&](auto member, double percent) {
    std::vector<double> values;
    for (const Pace& frame : frames) values.push_back(std::invoke(member, frame));
    return percentile(std::move(values), percent);
  };
  std::string table = fmt::format("{:6}{:>10}{:>10}{:>10}\n", "ms", "interval", "wait", "cost");
  for (const auto& [name, percent] :
       {std::pair{"min", 0}, {"p50", 50}, {"p90", 90}, {"p99", 99}, {"max", 100}}) {
    table += fmt::format("{:6}{:10.2f}{:10.2f}{:10.2f}\n", name, at(&Pace::interval, percent),
                         at(&Pace::wait, percent), at(&Pace::cost, percent));
  }
  const Pace median{at(&Pace::cost, 50), at(&Pace::wait, 50)};
  const std::string diagnosis = diagnosePacing(median, hertz);
  return table + describeRate(median) + '\n' + diagnosis + (diagnosis.empty() ? "" : "\n");
}

}  // namespace farfield::viewer
