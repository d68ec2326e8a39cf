#include "viewer/profile.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace farfield::viewer {
namespace {

using Json = nlohmann::ordered_json;

Json event(std::string_view name, const char* phase) {
  return {{"name", name}, {"ph", phase}, {"pid", 1}, {"tid", 1}};
}

/// Slices must nest exactly, so their ends are rounded rather than their lengths.
Json slice(std::string_view name, double fromMilliseconds, double toMilliseconds) {
  const long long from = std::llround(1000 * fromMilliseconds);
  Json json = event(name, "X");
  json["ts"] = from;
  json["dur"] = std::llround(1000 * toMilliseconds) - from;
  return json;
}

}  // namespace

void Profile::add(gl::FrameTimes frame, Extent size) {
  if (frames_.size() == kKeptFrames) frames_.pop_front();
  frames_.push_back({std::move(frame), size});
}

std::vector<gl::PassTime> Profile::averages() const {
  if (isEmpty()) return {};
  std::vector<gl::PassTime> sums = frames_.back().times.passes;
  int count = 1;
  for (auto frame = frames_.rbegin() + 1; frame != frames_.rend(); ++frame, ++count) {
    const std::vector<gl::PassTime>& passes = frame->times.passes;
    constexpr auto kName = &gl::PassTime::pass;
    const bool isAlike =
        frame->size == size() && std::ranges::equal(passes, sums, {}, kName, kName);
    if (!isAlike || count == kAveragedFrames) break;
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i].milliseconds += passes[i].milliseconds;
  }
  for (gl::PassTime& sum : sums) sum.milliseconds /= count;
  return sums;
}

std::string Profile::trace() const {
  Json events = Json::array({event("thread_name", "M")});
  events[0]["args"]["name"] = "GPU";
  for (const auto& [times, size] : frames_) {
    const double start = times.start - frames_.front().times.start;
    const std::size_t frame = events.size();
    events.emplace_back();
    double end = start;
    for (const auto& [pass, milliseconds] : times.passes) {
      events.push_back(slice(pass, end, end + milliseconds));
      end += milliseconds;
    }
    events[frame] = slice(fmt::format("frame {}x{}", size.width, size.height), start, end);
  }
  return Json{{"traceEvents", events}}.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace farfield::viewer
