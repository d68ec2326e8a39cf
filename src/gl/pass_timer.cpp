#include "gl/pass_timer.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/environment.hpp"
#include "gl/context.hpp"

namespace farfield::gl {
namespace {

GLuint64 ask(const Object& query, GLenum question) {
  GLuint64 answer = 0;
  query.context().fetch(query.label(),
                        [&] { glGetQueryObjectui64v(query.id(), question, &answer); });
  return answer;
}

double millisecondsOf(GLuint64 nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

}  // namespace

struct PassTimer::Marks {
  std::vector<std::string> labels;
  std::vector<Object> stamps;
};

PassTimer::PassTimer(Device& device, int bits) : device_(device), bits_(bits), frames_(1) {}

PassTimer::~PassTimer() = default;

void PassTimer::startFrame() { recycle(frames_.back()); }

void PassTimer::mark(const std::string& label) {
  if (!hasClock()) return;
  stamp();
  frames_.back().labels.push_back(label);
}

void PassTimer::endFrame() {
  if (frames_.back().labels.empty()) return;
  stamp();
  if (frames_.size() > kMostFramesWaiting) {
    recycle(frames_.front());
    frames_.erase(frames_.begin());
  }
  frames_.emplace_back();
}

std::optional<FrameTimes> PassTimer::poll() {
  const bool isReady =
      frames_.size() > 1 && ask(frames_.front().stamps.back(), GL_QUERY_RESULT_AVAILABLE) != 0;
  return isReady ? take() : std::nullopt;
}

std::optional<FrameTimes> PassTimer::take() {
  if (frames_.size() == 1) return std::nullopt;
  Marks& marks = frames_.front();
  const GLuint64 wrap = ~GLuint64{0} >> (64 - bits_);
  GLuint64 start = ask(marks.stamps.front(), GL_QUERY_RESULT);
  FrameTimes times{.start = millisecondsOf(start)};
  for (std::size_t i = 0; i < marks.labels.size(); ++i) {
    const GLuint64 end = ask(marks.stamps[i + 1], GL_QUERY_RESULT);
    times.passes.push_back({marks.labels[i], millisecondsOf((end - start) & wrap)});
    start = end;
  }
  recycle(marks);
  frames_.erase(frames_.begin());
  return times;
}

void PassTimer::stamp() {
  if (spare_.empty()) spare_.push_back(PlainObject(device_, PlainObject::Kind::Timer, "timestamp"));
  const Object& query = frames_.back().stamps.emplace_back(std::move(spare_.back()));
  spare_.pop_back();
  query.context().call(query.label(), [&] { glQueryCounter(query.id(), GL_TIMESTAMP); });
  ++query.context().counters.timestamps;
  // A software driver computes within the dispatch call, but would put the timestamp off until it
  // next draws. It has nothing else to finish, so this does not stall it.
  if (device_.driver().isSoftware()) ask(query, GL_QUERY_RESULT);
}

void PassTimer::recycle(Marks& marks) {
  for (Object& query : std::exchange(marks, {}).stamps) spare_.push_back(std::move(query));
}

bool timingRequested() { return isSwitchedOn("FARFIELD_GPU_TIMING"); }

std::string describeTimes(std::span<const PassTime> times) {
  if (times.empty()) return "GPU timing: no timer\n";
  double total = 0;
  std::string rows;
  for (const auto& [pass, milliseconds] : times) {
    total += milliseconds;
    rows += fmt::format("{:12.3f} ms  {}\n", milliseconds, pass);
  }
  return fmt::format("GPU timing: {:.3f} ms\n{}", total, rows);
}

}  // namespace farfield::gl
