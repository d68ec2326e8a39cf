#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/help.hpp"
#include "core/error.hpp"
#include "gl/conformance.hpp"

namespace farfield::cli {
namespace {

struct DoctorFlags {
  std::string device;
  Math math = Math::Exact;
};

/// Returns whether the driver is exact.
bool examine(const gl::DeviceChoice& choice, Math math) {
  gl::Device device(choice);
  const DriverTraits& traits = device.traits();
  fmt::print("{}\n  division: {}; square root: {}\n", device.driver().description(),
             nameOf(traits.division), nameOf(traits.squareRoot));
  std::fflush(stdout);

  // Whoever asks the doctor wants today's answer, not the cache's.
  const gl::Conformance conformance = gl::checkConformance(device, math, DiskCache(""));
  for (const gl::OperationVerdict& each : conformance.operations) {
    if (each.mismatches == 0) {
      fmt::print("  {:<26}exact\n", each.name);
    } else {
      fmt::print("  {:<26}DIFFERS in {} of {} cases\n      {}\n", each.name, each.mismatches,
                 each.cases, each.example);
    }
  }
  if (conformance.isExact()) {
    fmt::print("This driver is exact: all {} operations agree with the CPU evaluator.\n",
               conformance.operations.size());
  } else {
    fmt::print("This driver is not exact: {}.\n", conformance.inexactOperations());
  }
  return conformance.isExact();
}

int examineAll(Math math) {
  int usable = 0;
  int exact = 0;
  for (const gl::ListedDevice& listed : gl::listDevices()) {
    fmt::print("Device {}{}: ", listed.choice.index, listed.software ? " (software)" : "");
    if (!listed.problem.empty()) {
      fmt::print("cannot be used: {}\n", listed.problem);
      continue;
    }
    ++usable;
    if (examine(listed.choice, math)) ++exact;
  }
  if (usable == 0) fail("found no driver with OpenGL 4.5; Mesa's llvmpipe needs no GPU");
  return exact == usable ? kExitSuccess : kExitDifferent;
}

}  // namespace

void addDoctorCommand(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<DoctorFlags>();
  CLI::App* command =
      app.add_subcommand("doctor", "List the drivers and test whether each is exact");
  addDeviceFlag(*command, flags->device);
  addMathFlag(*command, flags->math, "With native, test the driver's own operations");
  command->footer(examples({"doctor", "doctor --device software"}, "exactness",
                           "Exits with 1 if a driver is not exact."));
  command->callback([flags, &action] {
    action = [flags] {
      if (flags->device.empty()) return examineAll(flags->math);
      const bool isExact = examine(gl::DeviceChoice::parse(flags->device), flags->math);
      return isExact ? kExitSuccess : kExitDifferent;
    };
  });
}

}  // namespace farfield::cli
