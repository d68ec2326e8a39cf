#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "core/descriptor.hpp"
#include "core/interrupt.hpp"

namespace farfield {

/// Both ends close when a program starts, unless it is given one as a stream.
struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

struct Streams {
  int input = STDIN_FILENO;
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
};

/// Another program. It and all that it starts are killed by the destructor or by an interrupt.
class ChildProcess {
 public:
  /// The first word is the program, which is looked for on PATH unless it has a slash. Each of
  /// `settings` is "NAME=value", over this process's own environment.
  ChildProcess(const std::vector<std::string>& words, const Streams& streams,
               const std::vector<std::string>& settings = {});
  ~ChildProcess() { stop(); }

  bool hasEnded() const;
  /// These return its status, as `waitpid` gives it.
  int wait();
  int stop();

 private:
  pid_t id_ = 0;
  std::optional<OnInterrupt> killer_;
  int status_ = 0;
};

}  // namespace farfield
