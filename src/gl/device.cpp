#include "gl/device.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "core/error.hpp"
#include "gl/context.hpp"
#include "gl/driver_trials.hpp"
#include "gl/loop_limit.hpp"
#include "shader/loop_status.hpp"

namespace farfield::gl {
namespace {

Hash keyOf(const ShaderSource& source, Math math) {
  Hash key = hashOf(bytesOf(math)).then(source.file).then(source.text);
  for (const auto& [name, text] : source.generated) key = key.then(name).then(text);
  for (const PluginLink& link : source.links) {
    key = key.then(bytesOf(link.plugin->hash)).then(link.plugin->file);
    key = key.then(link.signature).then(link.alias);
  }
  return key;
}

}  // namespace

struct Device::State {
  std::shared_ptr<Context> context;
  std::optional<DriverTraits> traits;
  struct Cached {
    Program program;
    std::int64_t lastRequest = 0;
  };

  std::map<Hash, Cached> programs;
  std::int64_t requests = 0;
  std::optional<Buffer> loopStatus;
};

Device::Device(const DeviceChoice& choice) : Device(openHeadlessContext(choice)) {}

Device::Device(std::shared_ptr<Context> context) : state_(std::make_unique<State>()) {
  state_->context = std::move(context);
  state_->loopStatus.emplace(*this, "loop status", sizeof(LoopStatus));
}

Device::~Device() = default;

const DriverInfo& Device::driver() const { return context()->driver; }
const Limits& Device::limits() const { return context()->limits; }
const Counters& Device::counters() const { return context()->counters; }
const std::shared_ptr<Context>& Device::context() const { return state_->context; }

const DriverTraits& Device::traits() {
  if (!state_->traits) {
    DriverTraits& traits = state_->traits.emplace(measureArithmetic(*this));
    traits.limitsLoops = measureLoopLimit(*this);
    // Both came to llvmpipe at about the time that its limit went.
    traits.overrunsLoops = traits.convertsSlowly = driver().isSoftware() && !traits.limitsLoops;
  }
  return *state_->traits;
}

const Program& Device::program(const ShaderSource& source, Math math) {
  const Hash key = keyOf(source, math);
  auto known = state_->programs.find(key);
  if (known == state_->programs.end()) {
    Program program(*this, compileShader(source, {.math = math, .traits = traits()}));
    known = state_->programs.emplace(key, State::Cached{std::move(program)}).first;
  }
  known->second.lastRequest = ++state_->requests;
  return known->second.program;
}

void Device::trimPrograms(std::size_t kept) {
  auto& programs = state_->programs;
  const auto lastRequest = [](const auto& entry) { return entry.second.lastRequest; };
  while (programs.size() > kept)
    programs.erase(std::ranges::min_element(programs, {}, lastRequest));
}

void Device::dispatch(const Program& program, const std::vector<Argument>& arguments,
                      Invocations invocations) {
  dispatchWithoutBarrier(program, arguments, invocations, kDefaultPieceSize);
  context()->barrier(GL_ALL_BARRIER_BITS);
}

void Device::dispatchWithoutBarrier(const Program& program, std::vector<Argument> arguments,
                                    Invocations invocations, int pieceSize,
                                    const std::function<void()>& checkpoint) {
  if (&program.context() != context().get()) {
    failAt({program.label()}, "the program belongs to another device");
  }
  Buffer& statusBuffer = *state_->loopStatus;
  arguments.emplace_back(LoopStatus::kBlockName, statusBuffer);
  program.bind(arguments);
  if (!program.find(LoopStatus::kBlockName)) {
    return program.launch(invocations, pieceSize, checkpoint);
  }

  runUntilLoopsFinish(program.label(), program.shader().loops, [&](LoopStatus& status) {
    statusBuffer.upload(bytesOf(status));
    program.launch(invocations, pieceSize, checkpoint);
    context()->barrier(GL_ALL_BARRIER_BITS);
    statusBuffer.readInto(std::as_writable_bytes(std::span(&status, 1)));
  });
}

void Device::finish() {
  context()->fetch("waiting for the driver", [] { glFinish(); });
}

}  // namespace farfield::gl
