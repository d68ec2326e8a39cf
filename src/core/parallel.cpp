#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace farfield {
namespace {

/// A frame's loops follow each other more closely than a thread can go to sleep and wake.
template <class Condition>
bool spinUntil(const Condition& condition) {
  constexpr std::chrono::microseconds kPatience(300);
  const auto start = std::chrono::steady_clock::now();
  while (!condition()) {
    if (std::chrono::steady_clock::now() - start > kPatience) return false;
  }
  return true;
}

/// The indices of one call. A helper may come to it after that call has returned, and find none.
class SharedLoop {
 public:
  SharedLoop(std::size_t count, const std::function<void(std::size_t)>& job)
      : count_(count), job_(job), errors_(count) {
    std::fegetenv(&arithmetic_);
  }

  void help() {
    std::fesetenv(&arithmetic_);
    work();
  }

  void finish() {
    work();
    spinUntil([&] { return done_ == count_; });
    for (std::size_t done = done_; done < count_; done = done_) done_.wait(done);
    for (const std::exception_ptr& error : std::exchange(errors_, {})) {
      if (error) std::rethrow_exception(error);
    }
  }

 private:
  void work() {
    for (std::size_t index = next_++; index < count_; index = next_++) {
      try {
        if (index < failed_) job_(index);
      } catch (...) {
        errors_[index] = std::current_exception();
        failed_ = index;
      }
      if (++done_ == count_) done_.notify_one();
    }
  }

  std::size_t count_;
  const std::function<void(std::size_t)>& job_;
  std::vector<std::exception_ptr> errors_;
  /// The caller's, which says whether denormals are flushed.
  std::fenv_t arithmetic_{};
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> done_ = 0;
  /// Some index that has thrown. Later ones need not run.
  std::atomic<std::size_t> failed_ = count_;
};

/// Threads that wait for work, as starting them would take longer than a frame's loops do.
class Helpers {
 public:
  /// It is never destroyed, so exiting does not wait for them.
  static Helpers& instance() {
    static auto* const helpers = new Helpers;
    return *helpers;
  }

  void invite(const std::shared_ptr<SharedLoop>& loop, std::size_t count) {
    std::unique_lock lock = grab();
    for (; started_ < count; ++started_) std::thread([this] { serve(); }).detach();
    invitations_.insert(invitations_.end(), count, loop);
    waiting_ = invitations_.size();
    lock.unlock();
    invited_.notify_one();
  }

 private:
  /// It is held only for moments, so sleeping on it would cost far more than trying again.
  std::unique_lock<std::mutex> grab() {
    std::unique_lock lock(mutex_, std::defer_lock);
    if (!spinUntil([&] { return lock.try_lock(); })) lock.lock();
    return lock;
  }

  [[noreturn]] void serve() {
    while (true) {
      const bool wasAwake = spinUntil([&] { return waiting_ > 0; });
      std::unique_lock lock = grab();
      if (wasAwake && invitations_.empty()) continue;
      invited_.wait(lock, [&] { return !invitations_.empty(); });
      const std::shared_ptr<SharedLoop> loop = std::move(invitations_.front());
      invitations_.pop_front();
      waiting_ = invitations_.size();
      lock.unlock();
      // Waking the others takes long, so the caller leaves it to the first.
      if (!wasAwake && waiting_ > 0) invited_.notify_all();
      loop->help();
    }
  }

  std::mutex mutex_;
  std::condition_variable invited_;
  std::deque<std::shared_ptr<SharedLoop>> invitations_;
  /// Their count, for reading without the lock.
  std::atomic<std::size_t> waiting_ = 0;
  std::size_t started_ = 0;
};

}  // namespace

unsigned threadCount(unsigned wanted) {
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  return wanted > 0 ? wanted : cores;
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& job,
                       unsigned threads) {
  const auto loop = std::make_shared<SharedLoop>(count, job);
  const std::size_t workers = std::min<std::size_t>(count, threadCount(threads));
  if (workers > 1) Helpers::instance().invite(loop, workers - 1);
  loop->finish();
}

void forEachRun(std::size_t count, const std::function<void(std::size_t, std::size_t)>& run) {
  constexpr std::size_t kWorthWaking = 512;
  forEachInParallel(
      runsIn(count),
      [&](std::size_t index) {
        run(index * kRunLength, std::min(count, (index + 1) * kRunLength));
      },
      count > kWorthWaking ? 0 : 1);
}

}  // namespace farfield
