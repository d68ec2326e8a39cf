#include "core/child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/error.hpp"

namespace farfield {
namespace {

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

/// Leaves the child unreaped, so that its group's id cannot pass to another process.
bool awaitEnd(pid_t child, int flags = 0) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOWAIT | flags) != 0 || info.si_pid != 0;
}

void killGroup(pid_t leader) {
  kill(-leader, SIGKILL);
  awaitEnd(leader);
}

}  // namespace

Pipe::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) fail("cannot start a program: {}", std::strerror(errno));
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

// Not posix_spawn, whose child would outlive a parent that is killed.
ChildProcess::ChildProcess(const std::vector<std::string>& words, const Streams& streams,
                           const std::vector<std::string>& settings) {
  const std::vector<std::string> environment = environmentWith(settings);
  const std::vector<char*> argv = pointersTo(words);
  const std::vector<char*> envp = pointersTo(environment);
  Pipe failure;
  const Uninterrupted starting;
  id_ = fork();
  if (id_ < 0) fail("cannot start {}: {}", words[0], std::strerror(errno));
  setpgid(id_, 0);
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(streams.input, STDIN_FILENO);
    dup2(streams.output, STDOUT_FILENO);
    dup2(streams.errors, STDERR_FILENO);
    execvpe(argv[0], argv.data(), envp.data());
    const int cause = errno;
    _exit(static_cast<int>(write(failure.writer.number(), &cause, sizeof cause)));
  }

  killer_.emplace([id = id_] { killGroup(id); });
  failure.writer = Descriptor();
  int cause = 0;
  if (read(failure.reader.number(), &cause, sizeof cause) <= 0) return;
  stop();
  fail("cannot start {}: {}", words[0], std::strerror(cause));
}

bool ChildProcess::hasEnded() const { return !killer_ || awaitEnd(id_, WNOHANG); }

int ChildProcess::wait() {
  if (killer_) awaitEnd(id_);
  return stop();
}

int ChildProcess::stop() {
  if (!killer_) return status_;
  killGroup(id_);
  killer_.reset();
  waitpid(id_, &status_, 0);
  return status_;
}

}  // namespace farfield
