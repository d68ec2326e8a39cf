#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/vsync.hpp"

/// Tells a slow scene from a slow display. Times are in milliseconds.
namespace farfield::viewer {

struct Pace {
  /// The frame's own work, on the host and on the GPU.
  double cost = 0;
  /// For the display.
  double wait = 0;

  double interval() const { return cost + wait; }
};

/// Averages frames over about half a second.
class PaceMeter {
 public:
  /// Gives the average whenever there is a new one.
  std::optional<Pace> add(const Pace& frame);

 private:
  Pace sum_;
  int frames_ = 0;
};

/// "20 fps (8.2 ms/frame)"
std::string describeRate(const Pace& pace);

/// How many refreshes the display takes for each frame, if that is a whole number above 1 and the
/// frame's cost does not explain it. A rate of 0 is unknown.
std::optional<int> displayPacing(const Pace& pace, double hertz);

/// Says so and names the setting, or is empty.
std::string diagnosePacing(const Pace& pace, double hertz);

std::string describeVsync(Vsync wanted, Vsync applied);

/// The least value that `percent` of them do not exceed. There must be some.
double percentile(std::vector<double> values, double percent);

/// Percentiles of interval, wait and cost, and then any diagnosis.
std::string tabulatePaces(std::span<const Pace> frames, double hertz);

}  // namespace farfield::viewer
