#include "core/run_main.hpp"

#include <csignal>
#include <cstdio>
#include <new>

#include "core/error.hpp"
#include "core/interrupt.hpp"

namespace farfield {

int runMain(const std::function<int()>& body) {
  std::string problem;
  int status = kExitError;
  try {
    handleInterrupts();
    // A limit on file size is then an error like a full disk, and no crash.
    std::signal(SIGXFSZ, SIG_IGN);
    status = body();
  } catch (const std::bad_alloc&) {
    problem = "out of memory";
  } catch (const std::exception& error) {
    problem = error.what();
  }
  const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!printed && problem.empty()) problem = "cannot write to standard output; is the disk full?";

  // After an interrupt this goes no further: the signal is the cause to report.
  const Uninterrupted ending;
  if (problem.empty()) return status;
  std::fprintf(stderr, "error: %s\n", problem.c_str());
  return kExitError;
}

}  // namespace farfield
