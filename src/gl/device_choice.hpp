#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace farfield::gl {

/// What `--device INDEX|software` asks for.
struct DeviceChoice {
  enum class Kind {
    Automatic,  ///< The first hardware device that works, else software.
    Software,
    Index,
  };

  Kind kind = Kind::Automatic;
  int index = 0;

  /// Reads "software", "auto" or an index. Empty text means `fromEnvironment()`.
  static DeviceChoice parse(std::string_view text);
  /// $FARFIELD_DEVICE, else automatic.
  static DeviceChoice fromEnvironment();

  bool operator==(const DeviceChoice&) const = default;
};

struct DriverInfo {
  std::string vendor;
  std::string renderer;  ///< "llvmpipe (LLVM 15.0.6, 256 bits)"
  std::string version;   ///< "4.5 (Core Profile) Mesa 22.3.6"

  bool isSoftware() const { return renderer.starts_with("llvmpipe"); }
  /// One line for reports.
  std::string description() const { return renderer + ", OpenGL " + version; }
};

struct ListedDevice {
  DeviceChoice choice;
  bool software = false;
  DriverInfo driver;
  /// Why it cannot be used. Empty if it can.
  std::string problem;
};

/// Every headless device, in order of index. Opens each to ask for its name.
std::vector<ListedDevice> listDevices();

}  // namespace farfield::gl
