#pragma once

#include <unistd.h>

#include <csignal>

#include "golden/project.hpp"

namespace farfield::test {

/// A project with its own folder for temporary files, tmp/, in which things go wrong.
class Mishap : public Project {
 protected:
  Mishap() { std::filesystem::create_directory(folder / "tmp"); }
  ~Mishap() override { Project::shell("chmod -R u+w ."); }

  /// Permissions hold even for root, and a death by signal N gives the status 128 + N. The line
  /// may use `with SETTING... COMMAND`, for those of disk.cpp and gpu.cpp, and `eventually TEST`.
  Outcome shell(const std::string& line) const {
    constexpr const char* kFunctions = R"(
      preload() {
        LD_PRELOAD=$MISHAPS ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 exec "$@"
      }
      with() (preload env "$@")
      eventually() { until "$@"; do ((SECONDS < 120)) || exit 99; sleep 0.02; done; }
      export -f eventually
      set -m
    )";
    return Project::shell(fmt::format(
        "MISHAPS=$1/../lib/libmishaps.so TMPDIR=$PWD/tmp {} env --default-signal bash -c {}",
        geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" : "",
        golden::shellWord(kFunctions + line + "\nexit")));
  }

  /// Drafts anywhere, and all temporary files.
  std::string litter() const { return shell("find . -name '*.tmp' -o -path './tmp/*'").text; }

  std::string contentsOf(const std::string& files) const { return shell("cksum " + files).text; }
};

inline std::string signalAt(int signal, int file, std::string_view path) {
  return fmt::format("with SIGNAL={} SIGNAL_AT={} MISHAP_PATH={} ", signal, file, path);
}

inline std::string fullAt(int file, std::string_view path) {
  return fmt::format("with DISK_FULL_AT={} MISHAP_PATH={} ", file, path);
}

}  // namespace farfield::test
