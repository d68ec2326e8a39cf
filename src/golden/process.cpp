#include "golden/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>

#include "core/error.hpp"

namespace farfield::golden {
namespace {

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_, O_CLOEXEC) != 0) fail("cannot start a program: {}", std::strerror(errno));
    fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  ~Pipe() {
    closeEnd(0);
    closeEnd(1);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  /// Negative once closed, which `poll` skips.
  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void closeWriter() { closeEnd(1); }

  /// Appends what is waiting, which is never more than the buffer holds.
  void drain(std::string& text, std::size_t keptBytes) {
    char buffer[1 << 16];
    const ssize_t count = read(reader(), buffer, sizeof buffer);
    if (count == 0) closeEnd(0);
    if (count > 0) text.append(buffer, count);
    if (text.size() > keptBytes) text.erase(0, text.size() - keptBytes);
  }

 private:
  void closeEnd(int end) {
    if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
  }

  int ends_[2] = {-1, -1};
};

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& settings) {
  std::vector<std::string> environment = settings;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto replaces = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::ranges::none_of(settings, replaces)) environment.emplace_back(*entry);
  }
  return environment;
}

/// The child leads a process group, and dies with this thread. If it cannot start, it sends its
/// errno down `failure`.
pid_t start(const Command& command, const Pipe& output, const Pipe& errors, const Pipe& failure) {
  const std::vector<std::string> environment = environmentWith(command.environment);
  const std::vector<char*> argv = pointersTo(command.words);
  const std::vector<char*> envp = pointersTo(environment);
  const pid_t child = fork();
  if (child < 0) fail("cannot start {}: {}", command.words[0], std::strerror(errno));
  setpgid(child, 0);
  if (child > 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output.writer(), STDOUT_FILENO);
  dup2(errors.writer(), STDERR_FILENO);
  execvpe(argv[0], argv.data(), envp.data());
  const char cause = static_cast<char>(errno);
  _exit(static_cast<int>(write(failure.writer(), &cause, 1)));
}

/// Leaves the child unreaped, so that its group's id cannot pass to another process.
bool hasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

Ending runCommand(const Command& command) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(command.timeLimit);
  Pipe output;
  Pipe errors;
  Pipe failure;
  const pid_t child = start(command, output, errors, failure);
  output.closeWriter();
  errors.closeWriter();

  Ending ending;
  bool ended = false;
  while (!ended && Clock::now() < deadline) {
    pollfd waiting[] = {{output.reader(), POLLIN}, {errors.reader(), POLLIN}};
    const bool silent = output.reader() < 0 && errors.reader() < 0;
    poll(waiting, 2, silent ? 1 : 50);
    ended = hasEnded(child);
    output.drain(ending.output, command.keptBytes);
    errors.drain(ending.errors, command.keptBytes);
  }
  kill(-child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);

  std::string cause;
  failure.drain(cause, 1);
  if (!cause.empty()) {
    ending.accident = fmt::format("cannot start {}: {}", command.words[0], std::strerror(cause[0]));
  } else if (!ended) {
    ending.accident = fmt::format("timed out: killed at the time limit of {} s", command.timeLimit);
  } else if (WIFSIGNALED(status)) {
    ending.accident = fmt::format("crashed: {}", strsignal(WTERMSIG(status)));
  } else {
    ending.status = WEXITSTATUS(status);
  }
  return ending;
}

}  // namespace farfield::golden
