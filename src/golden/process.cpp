#include "golden/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <chrono>
#include <cstring>

#include "core/child_process.hpp"
#include "core/error.hpp"

namespace farfield::golden {
namespace {

/// Appends what is waiting, which is never more than the buffer holds. Closes `pipe` at its end.
void drain(Descriptor& pipe, std::string& text, std::size_t keptBytes) {
  char buffer[1 << 16];
  const ssize_t count = read(pipe.number(), buffer, sizeof buffer);
  if (count == 0) pipe = Descriptor();
  if (count > 0) text.append(buffer, count);
  if (text.size() > keptBytes) text.erase(0, text.size() - keptBytes);
}

}  // namespace

Ending runCommand(const Command& command) try {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(command.timeLimit);
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  Pipe output;
  Pipe errors;
  ChildProcess child(command.words,
                     {nothing.number(), output.writer.number(), errors.writer.number()},
                     command.environment);
  for (Pipe* pipe : {&output, &errors}) {
    pipe->writer = Descriptor();
    fcntl(pipe->reader.number(), F_SETFL, O_NONBLOCK);
  }

  Ending ending;
  bool ended = false;
  while (!ended && Clock::now() < deadline) {
    pollfd waiting[] = {{output.reader.number(), POLLIN}, {errors.reader.number(), POLLIN}};
    poll(waiting, 2, output.reader.isOpen() || errors.reader.isOpen() ? 50 : 1);
    ended = child.hasEnded();
    drain(output.reader, ending.output, command.keptBytes);
    drain(errors.reader, ending.errors, command.keptBytes);
  }

  const int status = child.stop();
  if (!ended) {
    ending.accident = fmt::format("timed out: killed at the time limit of {} s", command.timeLimit);
  } else if (WIFSIGNALED(status)) {
    ending.accident = fmt::format("crashed: {}", strsignal(WTERMSIG(status)));
  } else {
    ending.status = WEXITSTATUS(status);
  }
  return ending;
} catch (const Error& error) {
  return {.accident = error.what()};
}

}  // namespace farfield::golden
