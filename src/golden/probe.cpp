#include "golden/probe.hpp"

#include "core/run_main.hpp"
#include "golden/capture.hpp"
#include "golden/commands.hpp"
#include "golden/store.hpp"

namespace farfield {

int runProbe(int argc, char** argv, const std::function<Probe()>& makeProbe) {
  return runMain([&] {
    golden::Options options;
    if (!golden::parseProbeFlags(argc, argv, options)) return kExitSuccess;
    if (golden::captureRequested()) return golden::serveCapture(makeProbe, options);
    const Probe probe = makeProbe();
    golden::checkName(probe.name);
    return golden::check(options, &probe);
  });
}

int runProbe(int argc, char** argv, const Probe& probe) {
  return runProbe(argc, argv, [&] { return probe; });
}

int runSceneProbe(int argc, char** argv, const char* sceneFile) {
  return runProbe(argc, argv, [&] {
    return loadProbe((golden::thisProgram().parent_path() / sceneFile).lexically_normal());
  });
}

}  // namespace farfield
