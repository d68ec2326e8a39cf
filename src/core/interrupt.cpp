#include "core/interrupt.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <string_view>
#include <thread>

namespace farfield {
namespace {

struct Interrupts {
  std::mutex mutex;
  std::condition_variable changed;
  int busyThreads = 0;
  std::list<std::function<void()>> cleanUps;
};

Interrupts& interrupts() {
  // Never destroyed, as threads may be waiting on it at exit.
  static auto* const shared = new Interrupts();
  return *shared;
}

std::atomic<int> firstSignal = 0;
/// One of the few things that a signal handler may use to wake a thread.
sem_t signalArrived;
thread_local int uninterruptedDepth = 0;

void noteSignal(int signal) {
  int none = 0;
  if (firstSignal.compare_exchange_strong(none, signal)) sem_post(&signalArrived);
}

/// Not through stdio, whose lock a stopped thread may hold.
void say(std::string_view line) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
}

void endOnSignal() {
  while (sem_wait(&signalArrived) != 0) {
  }
  const int signal = firstSignal;
  Interrupts& state = interrupts();
  std::unique_lock lock(state.mutex);
  const auto isIdle = [&] { return state.busyThreads == 0; };
  if (!state.changed.wait_for(lock, std::chrono::seconds(1), isIdle)) {
    if (signal == SIGINT) say("finishing; Ctrl-C again stops at once\n");
    if (signal != SIGPIPE) std::signal(signal, SIG_DFL);
    state.changed.wait(lock, isIdle);
  }
  for (const auto& cleanUp : state.cleanUps) cleanUp();
  if (signal != SIGPIPE) say("error: interrupted; every file written so far is whole\n");
  // A shell stops a script or a loop only if its child died of the signal.
  std::signal(signal, SIG_DFL);
  kill(getpid(), signal);
  // The first process of a container is immune to that.
  _exit(128 + signal);
}

}  // namespace

void handleInterrupts() {
  static std::once_flag started;
  std::call_once(started, [] {
    sem_init(&signalArrived, 0, 0);
    std::thread(endOnSignal).detach();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
      // What nohup has ignored, or the program handles itself, stays so.
      if (const auto earlier = std::signal(signal, noteSignal); earlier != SIG_DFL) {
        std::signal(signal, earlier);
      }
    }
  });
}

bool interrupted() { return firstSignal != 0; }

Uninterrupted::Uninterrupted() {
  if (uninterruptedDepth++ > 0) return;
  Interrupts& state = interrupts();
  std::unique_lock lock(state.mutex);
  // Another thread that is busy may be waiting for this one.
  state.changed.wait(lock, [&] { return !interrupted() || state.busyThreads > 0; });
  ++state.busyThreads;
}

Uninterrupted::~Uninterrupted() {
  if (--uninterruptedDepth > 0) return;
  Interrupts& state = interrupts();
  const std::scoped_lock lock(state.mutex);
  --state.busyThreads;
  state.changed.notify_all();
}

OnInterrupt::OnInterrupt(std::function<void()> cleanUp) {
  Interrupts& state = interrupts();
  const std::scoped_lock lock(state.mutex);
  entry_ = state.cleanUps.insert(state.cleanUps.begin(), std::move(cleanUp));
}

OnInterrupt::~OnInterrupt() {
  Interrupts& state = interrupts();
  const std::scoped_lock lock(state.mutex);
  state.cleanUps.erase(entry_);
}

}  // namespace farfield
