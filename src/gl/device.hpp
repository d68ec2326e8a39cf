#pragma once

#include <memory>
#include <vector>

#include "gl/counters.hpp"
#include "gl/device_choice.hpp"
#include "gl/program.hpp"

namespace farfield::gl {

struct Limits {
  int textureSide = 0;
  int texture3DSide = 0;
  std::size_t bufferTexels = 0;
  std::size_t storageBlockBytes = 0;
  /// Of its clock; 0 if it has none.
  int timerBits = 0;
};

/// An OpenGL 4.5 or 4.6 context and the programs compiled for it. Whatever the driver reports as
/// an error is thrown. A thread may use several devices; each stays on the thread that opened it.
class Device {
 public:
  /// Needs no display.
  explicit Device(const DeviceChoice& choice = DeviceChoice::fromEnvironment());
  explicit Device(std::shared_ptr<Context> context);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const DriverInfo& driver() const;
  const Limits& limits() const;
  const Counters& counters() const;
  const std::shared_ptr<Context>& context() const;
  /// Measured when first asked for.
  const DriverTraits& traits();

  /// Compiles on the first call; later ones cost a hash of `source`. Lives until it is trimmed.
  const Program& program(const ShaderSource& source, Math math = Math::Exact);
  /// Releases all but the programs most recently asked for. No frame may be waiting to run.
  void trimPrograms(std::size_t kept);

  /// Runs a program, again for as long as it asks to resume; later commands see what it wrote.
  /// A resource that the shader uses and `arguments` lacks is an error, as is a loop that did not
  /// finish. Arguments that it does not use are ignored.
  void dispatch(const Program& program, const std::vector<Argument>& arguments,
                Invocations invocations);

  /// Waits until the driver has done all it was asked.
  void finish();

 private:
  friend class FrameRun;
  struct State;

  void dispatchWithoutBarrier(const Program& program, std::vector<Argument> arguments,
                              Invocations invocations, int pieceSize,
                              const std::function<void()>& checkpoint = {});

  std::unique_ptr<State> state_;
};

}  // namespace farfield::gl
