#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include "golden/results.hpp"
#include "golden/store.hpp"

namespace farfield::golden {

/// Prints a line as each probe finishes, on whichever thread.
class Progress {
 public:
  explicit Progress(const std::vector<std::string>& probes);
  void finished(const ProbeResult& probe);

 private:
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t total_;
  std::size_t nameWidth_ = 0;
};

/// Why it could not run, and the end of what it printed.
void printError(const ProbeResult& probe);

/// Its status, the findings and the files that show it.
void printPicture(const PictureResult& picture, const OutFolder& out);

/// Expected, actual and difference side by side, if the terminal has colour.
void printPreview(const PictureResult& picture, const OutFolder& out);

/// Whatever needs attention, then the tally, the driver, the `reports` and the next command.
void printResults(const Results& results, const OutFolder& out,
                  const std::vector<std::filesystem::path>& reports);

}  // namespace farfield::golden
