#include "viewer/viewer.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "gl/x11.hpp"
#include "scene/scene_file.hpp"
#include "scene/validate.hpp"
#include "viewer/controls.hpp"
#include "viewer/resolution.hpp"

namespace farfield::viewer {
namespace {

namespace fs = std::filesystem;

constexpr Extent kDefaultSize{1280, 720};
/// In seconds.
constexpr double kWatchEvery = 0.1;
constexpr double kRestAfter = 0.2;
constexpr double kNoticeLasts = 5;
constexpr double kLongestStep = 0.25;
/// ImGui takes a few frames to answer an event in full.
constexpr int kSettlingFrames = 3;

/// Gives up a slow picture for the sake of input.
struct Interruption {};

double now() { return glfwGetTime(); }

void print(const std::string& line, std::FILE* stream = stdout) {
  fmt::print(stream, "{}\n", line);
  std::fflush(stream);
}

/// The display chooses a window's driver, but Mesa's software one can be asked for.
gl::Window openWindow(const ViewerOptions& options, Extent size) {
  if (options.device.kind == gl::DeviceChoice::Kind::Index) {
    fail("a window is drawn by the display's own device; only --device software can change that");
  }
  if (options.device.kind == gl::DeviceChoice::Kind::Software) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
  }
  return gl::Window({.title = options.file.filename().string() + " - Farfield",
                     .size = size,
                     .scaleToMonitor = !options.size,
                     .advice = "with no display, `farfield render` writes a picture instead"});
}

class Viewer {
 public:
  Viewer(const ViewerOptions& options, Document document)
      : options_(options),
        window_(openWindow(options, options.size.value_or(kDefaultSize))),
        gui_(window_),
        session_(window_.device(), std::move(document), options.math),
        timer_(window_.device()),
        resolution_(window_.device().driver().isSoftware() ? 4 : 1),
        sceneVsync_(session_.document.scene().render.vsync) {
    session_.time = options.time.value_or(session_.time);
    session_.isPlaying = options.play;
    open_.timing = gl::timingRequested() || options.trace;
    readings_.hasClock = timer_.hasClock();
    print("driver: " + window_.device().driver().description());
    setVsync(options.vsync.value_or(sceneVsync_));
    session_.draw({.size = divided(window_.size(), shownDivisor_ = resolution_.divisor())}, 0);
    shownFor_ = window_.size();
    tell("H lists the keys");
  }

  /// However it ends, unsaved edits are kept.
  void run() {
    const Uninterrupted editing;
    const gl::OnDisplayLoss lastAct([this] {
      keepEdits();
      print("error: the display has gone", stderr);
      std::_Exit(kExitError);
    });
    try {
      showFrames();
    } catch (...) {
      keepEdits();
      throw;
    }
    const bool isKept = keepEdits();
    while (const auto times = timer_.take()) record(*times);
    if (gl::timingRequested()) printTimes();
    if (options_.trace) writeTrace(*options_.trace);
    if (options_.quitAfter && readings_.pace) print(describeRate(*readings_.pace));
    if (!isKept) fail("the edits are in no file; copy them from above");
  }

 private:
  bool isClosing() const { return window_.closeRequested() || interrupted(); }

  void showFrames() {
    for (int frames = 0; frames != options_.quitAfter && !isClosing();) {
      watchFiles();
      if (gui_.isDisturbed()) unsettled_ = kSettlingFrames;
      if (window_.isMinimised() || isIdle()) {
        gui_.pump(kWatchEvery);
        lastFrame_.reset();
        if (!options_.quitAfter) continue;
      } else if (!frame()) {
        break;
      }
      if (options_.quitAfter) ++frames;
    }
  }

  /// In a file or, returning false, on the console.
  bool keepEdits() const {
    const Document& document = session_.document;
    try {
      const fs::path rescued = document.rescueEdits();
      if (!rescued.empty()) print("unsaved edits are in " + rescued.string());
      return true;
    } catch (const Error& error) {
      const fs::path folder = fs::absolute(options_.file).parent_path();
      print(fmt::format("error: {}; here is the edited scene:\n{}", error.what(),
                        formatScene(document.scene(), folder)),
            stderr);
      return false;
    }
  }

  void tell(const std::string& news) {
    print(news);
    readings_.notice = news;
    noticedAt_ = now();
    unsettled_ = kSettlingFrames;
  }

  void setVsync(Vsync wanted) {
    readings_.vsync = describeVsync(wanted, window_.setVsync(wanted));
    print(readings_.vsync);
  }

  void watchFiles() {
    if (now() - watchedAt_ >= kWatchEvery) {
      watchedAt_ = now();
      if (const auto news = session_.reloadChanges()) tell(*news);
    }
    if (std::exchange(reportedError_, session_.error()) == session_.error()) return;
    unsettled_ = kSettlingFrames;
    if (reportedError_.empty()) return;
    readings_.notice.clear();
    print("error: " + reportedError_, stderr);
  }

  bool isTiming() const { return open_.any && open_.timing; }
  /// Measuring needs frames, even of a scene that stands still.
  bool isMeasuring() const { return isTiming() || options_.quitAfter; }

  /// A picture at rest is not drawn again. The panels are, once a second, for their clocks.
  bool isIdle() const {
    const bool isDone = shownDivisor_ == 1 || session_.cannotDraw();
    return unsettled_ == 0 && isDone && !session_.isPlaying && !isMeasuring() &&
           now() - presentedAt_ < 1;
  }

  /// Returns whether to go on.
  bool frame() {
    const double start = now();
    const double seconds = lastFrame_ ? std::min(start - *lastFrame_, kLongestStep)
                                      : Resolution::kBudgetMilliseconds / 1000;
    lastFrame_ = start;
    if (start - noticedAt_ > kNoticeLasts) readings_.notice.clear();

    gui_.beginFrame();
    Requests requests;
    obeyKeys(gui_, session_, open_, requests);
    guard([&] { readings_.hasNewSelection = steerCamera(gui_, session_, seconds); });
    open_.inspector |= readings_.hasNewSelection;
    if (session_.isPlaying) session_.time += seconds;
    showPanels(session_, readings_, open_, requests);
    gui_.endFrame();

    const std::int64_t compiles = window_.device().counters().compiles;
    const bool drew = drawScene(session_.isPlaying ? seconds : 0);
    window_.stretch(session_.picture());
    gui_.draw();
    const double wait = window_.present().wait;
    presentedAt_ = now();
    if (drew && compiles == window_.device().counters().compiles) {
      const Pace pace{1000 * (presentedAt_ - start) - wait, wait};
      if (shownDivisor_ == resolution_.divisor()) resolution_.record(pace.cost);
      measure(pace);
    }
    while (const auto times = timer_.poll()) record(*times);
    unsettled_ = std::max(unsettled_ - 1, 0);

    guard([&] { serve(requests); });
    return !requests.quit;
  }

  /// Coarsely while anything changes, then ever more finely. Returns whether it drew.
  bool drawScene(double seconds) {
    const Extent size = window_.size();
    const bool hasChanged = session_.isStale() || size != shownFor_;
    if (hasChanged) {
      changedAt_ = now();
      unsettled_ = kSettlingFrames;
    }
    const bool isAtRest = now() - changedAt_ > kRestAfter && !gui_.hasButtonDown();
    const bool wantsMore = isAtRest ? shownDivisor_ > 1 || isMeasuring() : options_.quitAfter > 0;
    if (!hasChanged && (!wantsMore || session_.cannotDraw())) return false;

    const int divisor = isAtRest ? refined(shownDivisor_) : resolution_.divisor();
    Shot shot{.size = divided(size, divisor), .timer = isTiming() ? &timer_ : nullptr};
    if (isAtRest && divisor < resolution_.divisor()) {
      // A panel takes a few frames to answer a click, and must not wait for slow ones.
      if (unsettled_ > 0) return false;
      shot.checkpoint = [this] {
        gui_.pump();
        if (gui_.hasOrders() || isClosing()) throw Interruption();
      };
    }
    try {
      session_.draw(shot, seconds);
    } catch (const Interruption&) {
      changedAt_ = now();
      return false;
    }
    shownFor_ = size;
    if (session_.cannotDraw()) return false;
    shownDivisor_ = divisor;
    if (shot.timer && timer_.hasClock()) timedSizes_.push_back(shot.size);
    return true;
  }

  void record(const gl::FrameTimes& times) {
    if (timedSizes_.empty()) return;
    readings_.profile.add(times, timedSizes_.front());
    timedSizes_.pop_front();
  }

  void measure(const Pace& frame) {
    const std::optional<Pace> mean = meter_.add(frame);
    if (!mean && readings_.pace) return;
    readings_.pace = mean.value_or(frame);
    showInTitle(describeRate(*readings_.pace));
    if (!mean) return;
    readings_.monitor = window_.monitor();
    const std::string diagnosis = diagnosePacing(*mean, readings_.monitor.hertz);
    if (!diagnosis.empty() && std::exchange(diagnosedFor_, readings_.vsync) != readings_.vsync) {
      tell(diagnosis);
    }
    if (gl::timingRequested() && isTiming()) printTimes();
  }

  void showInTitle(const std::string& status) {
    window_.setTitle(fmt::format("{} - {} - Farfield", options_.file.filename().string(), status));
  }

  void printTimes() const {
    if (readings_.profile.isEmpty() && timer_.hasClock()) return;
    print(gl::describeTimes(readings_.profile.averages()));
  }

  void writeTrace(const fs::path& file) {
    if (!timer_.hasClock()) fail("there is no trace, as this driver has no timer");
    writeFileAtomically(file, readings_.profile.trace());
    tell("wrote " + file.string());
  }

  void screenshot(const fs::path& folder) {
    Shot shot{.size = window_.size()};
    shot.onReplay = [this](std::int64_t done, std::int64_t total) {
      showInTitle(fmt::format("screenshot: history {}/{}, Esc cancels", done, total));
    };
    shot.checkpoint = [this] {
      gui_.pump();
      if (gui_.hasWaiting(GLFW_KEY_ESCAPE) || isClosing()) throw Interruption();
    };
    try {
      const Snapshot taken = session_.snapshot(shot, folder);
      shownDivisor_ = 1;
      tell(fmt::format("wrote {} and {}", taken.pictureFile.string(), taken.sceneFile.string()));
    } catch (const Interruption&) {
      tell("the screenshot was cancelled");
    }
    if (readings_.pace) showInTitle(describeRate(*readings_.pace));
    lastFrame_.reset();
  }

  void serve(const Requests& requests) {
    const Vsync inScene = session_.document.scene().render.vsync;
    if (std::exchange(sceneVsync_, inScene) != inScene) setVsync(inScene);
    if (requests.vsync) setVsync(*requests.vsync);
    const fs::path folder = options_.out.value_or(options_.file.parent_path());
    if (requests.screenshot) screenshot(folder);
    if (requests.trace) {
      writeTrace(unusedName(folder, options_.file.stem().string() + "_trace", {".json"}) + ".json");
    }
    if (!requests.save) return;
    const fs::path saved = session_.document.save();
    tell(saved == options_.file ? "saved " + saved.string()
                                : fmt::format("saved a copy, {}, to leave {} as it was written",
                                              saved.string(), options_.file.filename().string()));
  }

  /// A failure is told, and the viewer goes on.
  void guard(const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      const std::string news = fmt::format("error: {}", error.what());
      if (news != readings_.notice) tell(news);
    }
  }

  const ViewerOptions& options_;
  gl::Window window_;
  Gui gui_;
  Session session_;
  gl::PassTimer timer_;
  /// Of the frames that the timer has yet to give back.
  std::deque<Extent> timedSizes_;
  Resolution resolution_;
  PaceMeter meter_;
  OpenPanels open_;
  Readings readings_;
  Vsync sceneVsync_;

  /// The window's size when the picture was drawn, and what that was divided by.
  Extent shownFor_;
  int shownDivisor_ = 1;
  int unsettled_ = kSettlingFrames;
  std::optional<double> lastFrame_;
  double changedAt_ = 0;
  double watchedAt_ = 0;
  double noticedAt_ = 0;
  double presentedAt_ = 0;
  std::string reportedError_;
  std::string diagnosedFor_;
};

}  // namespace

void runViewer(const ViewerOptions& options) {
  Document document(options.file, options.size.value_or(kDefaultSize), options.camera);
  validate(document.scene(), options.time);
  ViewerOptions filled = options;
  if (!filled.size) filled.size = document.scene().render.size;
  Viewer(filled, std::move(document)).run();
}

}  // namespace farfield::viewer
