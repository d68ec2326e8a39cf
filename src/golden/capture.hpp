#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/options.hpp"
#include "golden/probe.hpp"
#include "golden/record.hpp"

namespace farfield::golden {

/// What only the probe itself can tell about one of its pictures.
struct CapturedShot {
  /// "PROBE" or "PROBE.SHOT".
  std::string picture;
  std::vector<std::string> sameAs;
  std::vector<std::string> differentFrom;
  std::vector<std::string> falseClaims;
  /// Why it would make a bad golden.
  std::vector<std::string> flaws;
  bool mayVary = false;
};

/// One rendering of a probe. Its pictures and records are in an `OutFolder` at `folder`.
struct Capture {
  std::string probe;
  std::string driver;
  std::vector<CapturedShot> shots;
  /// Why there are no pictures.
  std::string error;
  bool inexact = false;
  /// What the probe printed.
  std::string log;
  std::filesystem::path folder;
};

/// Why `picture` would make a bad golden, beyond what is allowed.
std::vector<std::string> flawsOf(const Picture& picture, const Allowances& allow);

/// Renders every shot in this process. What goes wrong is in the result, and not thrown.
Capture captureHere(const Probe& probe, const Options& options,
                    const std::filesystem::path& folder);

/// The same in a process of its own, for a probe's program or scene file.
Capture captureApart(const std::string& name, const std::filesystem::path& file,
                     const Options& options, const std::filesystem::path& folder);

/// Whether `captureApart` started this process, which must then `serveCapture` and exit with the
/// result.
bool captureRequested();
int serveCapture(const std::function<Probe()>& makeProbe, Options options);

std::string captureToJson(const Capture& capture);
Capture readCapture(const std::filesystem::path& file);

}  // namespace farfield::golden
