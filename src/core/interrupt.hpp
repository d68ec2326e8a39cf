#pragma once

#include <functional>
#include <list>

namespace farfield {

/// From now on Ctrl-C, SIGTERM, SIGHUP and a closed pipe end the process tidily: work that is
/// `Uninterrupted` finishes, each `OnInterrupt` runs, and only then does the signal take effect.
void handleInterrupts();

/// Whether one of those signals has come. For long `Uninterrupted` work, which should then stop.
bool interrupted();

/// While any lives, an interrupt waits. Once it has stopped waiting, making one never returns.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

/// While one lives, an interrupt calls `cleanUp`, on a thread of its own. The latest runs first.
class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> cleanUp);
  ~OnInterrupt();
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace farfield
