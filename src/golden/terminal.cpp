#include "golden/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/error.hpp"
#include "gl/pass_timer.hpp"
#include "golden/reports.hpp"
#include "golden/text.hpp"
#include "image/png.hpp"

namespace farfield::golden {
namespace {

constexpr std::size_t kLogLines = 12;
constexpr std::size_t kMostInFull = 5;

bool hasColor() { return isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr; }

std::string painted(const std::string& text, bool bad) {
  return hasColor() ? fmt::format("\x1b[{}m{}\x1b[0m", bad ? "1;31" : "32", text) : text;
}

void printIndented(const std::vector<std::string>& lines, std::string_view margin = "  ") {
  for (const std::string& line : lines) fmt::print("{}{}\n", margin, printable(line));
}

std::string headingOf(const PictureResult& picture) {
  const char* status = picture.status == Status::Match ? "matches" : nameOf(picture.status);
  return fmt::format("{}: {}", printable(picture.name), painted(status, isFailure(picture.status)));
}

/// The first few failures in full, and a line for each of the rest.
void printPictures(const Results& results, const OutFolder& out) {
  std::size_t inFull = 0;
  std::string rest;
  for (const ProbeResult& probe : results.probes) {
    for (const PictureResult& picture : probe.pictures) {
      if (isFailure(picture.status) && inFull++ < kMostInFull) {
        printPicture(picture, out);
      } else if (picture.needsAttention()) {
        rest += "\n" + headingOf(picture);
        for (const std::string& finding : picture.findings()) rest += "; " + printable(finding);
      }
    }
  }
  if (!rest.empty()) fmt::print("{}\n", rest);
}

/// The brightest pixel of a cell, so that one changed pixel still shows in a shrunken difference.
Rgba8 brightestIn(const Image& image, int column, int row, int step) {
  Rgba8 best;
  for (int y = row * step; y < std::min((row + 1) * step, image.size().height); ++y) {
    for (int x = column * step; x < std::min((column + 1) * step, image.size().width); ++x) {
      const Rgba8 pixel = image.at(x, y);
      if (pixel.r + pixel.g + pixel.b > best.r + best.g + best.b) best = pixel;
    }
  }
  return best;
}

}  // namespace

Progress::Progress(const std::vector<std::string>& probes) : total_(probes.size()) {
  for (const std::string& name : probes) nameWidth_ = std::max(nameWidth_, name.size());
}

void Progress::finished(const ProbeResult& probe) {
  const std::scoped_lock lock(mutex_);
  const std::string status = probe.status() == "match" ? "matches" : probe.status();
  fmt::print("[{:{}}/{}] {:{}}  {} {:5.2f} s\n", ++done_, std::to_string(total_).size(), total_,
             printable(probe.name), nameWidth_,
             painted(fmt::format("{:10}", status), probe.exitStatus() != kExitSuccess),
             probe.seconds);
  std::fflush(stdout);
}

void printError(const ProbeResult& probe) {
  fmt::print("\n{}: {}\n", printable(probe.name), painted("error", true));
  printIndented(split(probe.error, '\n'));
  std::vector<std::string> log = split(probe.log, '\n');
  log.erase(log.begin(), log.end() - static_cast<long>(std::min(log.size(), kLogLines)));
  printIndented(log, "  | ");
}

void printPicture(const PictureResult& picture, const OutFolder& out) {
  fmt::print("\n{}\n", headingOf(picture));
  printIndented(picture.findings());
  for (const auto& [role, file] : filesOf(picture, out)) {
    fmt::print("  {:10} {}\n", role, printable(shortPath(file)));
  }
}

void printPreview(const PictureResult& picture, const OutFolder& out) {
  winsize window{};
  if (!hasColor() || ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < 40) return;
  const int columns = std::min(window.ws_col / 3 - 1, 64);
  std::vector<Image> images;
  Extent size;
  for (const auto& [role, file] : filesOf(picture, out)) {
    const Extent own = images.emplace_back(readPng(file)).size();
    size = {std::max(size.width, own.width), std::max(size.height, own.height)};
    fmt::print("{:{}} ", role, columns);
  }
  fmt::print("\n");
  const int step = (std::max(size.width, size.height) + columns - 1) / columns;
  for (int row = 0; row * step < size.height; row += 2) {
    for (const Image& image : images) {
      for (int column = 0; column < columns; ++column) {
        const Rgba8 top = brightestIn(image, column, row, step);
        const Rgba8 bottom = brightestIn(image, column, row + 1, step);
        fmt::print("\x1b[38;2;{};{};{};48;2;{};{};{}m▀", top.r, top.g, top.b, bottom.r, bottom.g,
                   bottom.b);
      }
      fmt::print("\x1b[0m ");
    }
    fmt::print("\n");
  }
}

void printResults(const Results& results, const OutFolder& out,
                  const std::vector<std::filesystem::path>& reports) {
  std::set<std::string> inexact;
  for (const ProbeResult& probe : results.probes) {
    if (probe.inexact) {
      inexact.insert(probe.error);
    } else if (!probe.error.empty()) {
      printError(probe);
    } else if (gl::timingRequested()) {
      fmt::print("\n{}\n", printable(probe.name));
      printIndented(split(probe.log, '\n'));
    }
  }
  printPictures(results, out);
  for (const std::string& message : inexact)
    fmt::print("\n{}\n", painted(printable(message), true));
  for (const Problem& problem : results.problems) {
    fmt::print("\n{}\n", painted(printable(problem.message), true));
  }

  fmt::print("\n{}: {}\n", printable(results.title),
             painted(results.tally(), results.exitStatus() != kExitSuccess));
  for (const std::string& driver : results.drivers()) fmt::print("Driver: {}\n", printable(driver));
  if (!reports.empty()) {
    std::string others;
    for (const auto& file : std::span(reports).subspan(1)) {
      others += (others.empty() ? ", beside " : ", ") + file.filename().string();
    }
    fmt::print("Report: {}{}\n", printable(shortPath(reports[0])), printable(others));
  }
  const char* label = "Next:";
  for (const std::string& command : results.commands) {
    fmt::print("{:7} {}\n", std::exchange(label, "or:"), printable(command));
  }
  std::fflush(stdout);
}

}  // namespace farfield::golden
