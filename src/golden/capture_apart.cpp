#include "core/draft.hpp"
#include "core/environment.hpp"
#include "core/files.hpp"
#include "golden/capture.hpp"
#include "golden/catalog.hpp"
#include "golden/process.hpp"
#include "golden/text.hpp"
#include "image/png.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

/// The request travels in the environment, so that a program that knows only the documented flags
/// still serves as a probe. Its value is "pictures" or "passes".
constexpr const char* kRequest = "FARFIELD_CAPTURE";
constexpr const char* kAnswer = "capture.json";

Command commandToCapture(const fs::path& file, const Options& options, const fs::path& folder) {
  Command command{.words = {fs::absolute(file)}, .timeLimit = options.timeLimit};
  if (isSceneFile(file)) {
    const fs::path farfield = thisProgram().parent_path() / "farfield";
    const bool self = options.caller != Caller::Probe;
    command.words = {self ? thisProgram() : farfield, "golden", "capture", fs::path(".") / file};
  }
  command.words.insert(command.words.end(),
                       {"--golden-dir", foldersOf(options).goldens, "--out", folder});
  command.environment = {
      fmt::format("{}={}", kRequest, options.dumpPasses ? "passes" : "pictures")};
  if (!options.device.empty()) command.environment.push_back("FARFIELD_DEVICE=" + options.device);
  return command;
}

/// For a program that only wrote NAME.png.
Capture captureOfPlainProgram(const std::string& name, int status, const Store& written) {
  if (status > kExitDifferent) fail("exited with status {}", status);
  if (!written.hasPicture(name)) fail("exited with status {} and wrote no {}.png", status, name);
  const Picture picture{.color = readPng(written.picture(name))};
  written.writeRecord(name, recordOf(picture));
  return {.probe = name, .shots = {{.picture = name, .flaws = flawsOf(picture, {})}}};
}

Capture captureAfter(const Ending& ending, const std::string& name, const fs::path& folder) {
  if (!ending.accident.empty()) fail("{}", ending.accident);
  if (!fs::exists(folder / kAnswer)) {
    return captureOfPlainProgram(name, ending.status, Store(folder));
  }
  Capture capture = readCapture(folder / kAnswer);
  if (!capture.error.empty()) return capture;
  if (ending.status != kExitSuccess) fail("exited with status {}", ending.status);
  if (capture.probe != name) {
    fail("the probe calls itself '{0}', so its program must be called {0}_probe", capture.probe);
  }
  return capture;
}

}  // namespace

Capture captureApart(const std::string& name, const fs::path& file, const Options& options,
                     const fs::path& folder) {
  Capture capture;
  Ending ending;
  try {
    requireWritableFolder(folder);
    ending = runCommand(commandToCapture(file, options, folder));
    capture = captureAfter(ending, name, folder);
  } catch (const std::exception& error) {
    capture.error = error.what();
  }
  capture.probe = name;
  capture.log = printable(ending.output + ending.errors);
  capture.folder = folder;
  return capture;
}

bool captureRequested() { return isSwitchedOn(kRequest); }

int serveCapture(const std::function<Probe()>& makeProbe, Options options) {
  options.dumpPasses = environmentVariable(kRequest) == "passes";
  Capture capture;
  try {
    capture = captureHere(makeProbe(), options, options.out);
  } catch (const std::exception& error) {
    capture.error = error.what();
  }
  writeFileAtomically(options.out / kAnswer, captureToJson(capture));
  return capture.error.empty() ? kExitSuccess : kExitError;
}

}  // namespace farfield::golden
