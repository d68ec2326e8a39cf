#include "gl/executor.hpp"

#include <algorithm>
#include <cstdio>
#include <limits>

#include "core/error.hpp"
#include "gl/context.hpp"
#include "gl/pool.hpp"
#include "gl/side_by_side.hpp"
#include "graph/plan.hpp"

namespace farfield::gl {
namespace {

GLbitfield bitsOf(graph::Barrier barrier) {
  const auto bitIf = [&](graph::Access access, GLbitfield bit) {
    return barrier[static_cast<std::size_t>(access)] ? bit : 0;
  };
  return bitIf(graph::Access::Sampled, GL_TEXTURE_FETCH_BARRIER_BIT) |
         bitIf(graph::Access::Image, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT) |
         bitIf(graph::Access::Uniform, GL_UNIFORM_BARRIER_BIT) |
         bitIf(graph::Access::Storage, GL_SHADER_STORAGE_BARRIER_BIT);
}

/// What must come between a shader and a fill or a readback.
constexpr GLbitfield kTransferBits = GL_TEXTURE_UPDATE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT;

Texels texelsOf(const Texture2D& texture) { return texture.read(); }

Texels texelsOf(const Buffer& buffer) {
  const std::size_t words = (buffer.size() + 3) / 4;
  Texels texels{Format::R32UI, {static_cast<int>(words), 1}, buffer.read<std::byte>()};
  texels.bytes.resize(words * 4);
  return texels;
}

/// While it lives, commands are grouped under a name in frame debuggers.
class PassScope {
 public:
  PassScope(Context& context, const std::string& name) : context_(context) {
    context.call(name, [&] {
      glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, debugLength(name), name.c_str());
    });
  }
  ~PassScope() {
    if (context_.makeCurrent()) glPopDebugGroup();
  }
  PassScope(const PassScope&) = delete;
  PassScope& operator=(const PassScope&) = delete;

 private:
  Context& context_;
};

}  // namespace

/// One frame on its way through the driver.
class FrameRun {
 public:
  FrameRun(Device& device, Pool& pool, const Frame& frame, const RunOptions& options)
      : device_(device),
        pool_(pool),
        frame_(frame),
        graph_(frame.graph()),
        options_(options),
        plan_(graph::makePlan(graph_, {.aliasTransients = options.aliasTransients})) {}

  RunReport run(PassTimer* timer) {
    findMemory();
    compileNewPrograms();
    if (timer) timer->startFrame();
    RunReport report;
    for (const graph::Step& step : plan_.steps) {
      const graph::Pass& pass = graph_[step.pass];
      try {
        if (timer) timer->mark(pass.name);
        if (options_.poisonTransients) poison(pass);
        runStep(step);
        if (options_.capturePasses) capture(pass, report.outputs);
      } catch (const Error& error) {
        barrier(GL_ALL_BARRIER_BITS);
        failAt(error.location(), "{} (in pass '{}')", error.cause(), pass.name);
      } catch (...) {
        barrier(GL_ALL_BARRIER_BITS);
        throw;
      }
    }
    barrier(GL_ALL_BARRIER_BITS);
    if (timer) timer->endFrame();
    return report;
  }

  Memory memoryOf(graph::Version version) const { return memory_[version.resource]; }

 private:
  void findMemory() {
    std::vector<std::optional<Memory>> slots(plan_.slots.size());
    for (std::size_t i = 0; i < graph_.resources().size(); ++i) {
      const graph::Resource& resource = graph_.resources()[i];
      Memory& memory = memory_.emplace_back();
      if (resource.lifetime == graph::Lifetime::Imported) {
        memory = frame_.imports_.at(static_cast<int>(i));
      } else if (resource.lifetime != graph::Lifetime::Transient) {
        memory = pool_.history(resource);
      } else if (const auto slot = plan_.slotOf[i]) {
        if (!slots[*slot]) slots[*slot] = pool_.borrow(resource.shape, resource.name);
        memory = *slots[*slot];
      }
    }
  }

  Argument blockOf(const std::string& name, std::span<const std::byte> bytes) {
    Buffer& buffer = *std::get<Buffer*>(pool_.borrow(graph::BufferDesc{bytes.size()}, name));
    buffer.upload(bytes);
    return {name, buffer};
  }

  std::vector<Argument> resourcesOf(const ComputePass& pass) const {
    std::vector<Argument> arguments = pass.untracked_;
    for (const auto& tracked : pass.tracked_) {
      std::visit([&](const auto* object) { arguments.emplace_back(tracked.name, *object); },
                 memoryOf(tracked.value));
    }
    return arguments;
  }

  const ComputePass& passOf(const graph::Step& step) const {
    return frame_.passes_[static_cast<std::size_t>(step.pass)];
  }

  void compileNewPrograms() {
    std::vector<PlannedDispatch> dispatches;
    for (const graph::Step& step : plan_.steps) {
      const ComputePass& pass = passOf(step);
      if (awaitsCompiling(*pass.program_)) dispatches.push_back({pass.program_, resourcesOf(pass)});
    }
    compileSideBySide(device_, dispatches);
  }

  Invocations invocationsOf(const ComputePass& pass) {
    if (!pass.invocations_) fail("with no texture to write, over() must say how much to run");
    return pass.length_ ? overList(pass) : *pass.invocations_;
  }

  /// A column of work groups, cut to the list's length on the device, so that nothing waits.
  Invocations overList(const ComputePass& pass) {
    const auto [width, height, depth] = pass.program_->shader().groupSize;
    const glm::ivec3 group(width, height, depth);
    const glm::ivec3 most = (pass.invocations_->count + group - 1) / group;
    const int groups = most.x * most.y * most.z;
    const int groupSize = width * height * depth;
    const int inPiece = std::clamp(pieceSizeOf(pass) / groupSize, 1, kMaxGroupsOnAxis);
    const int pieces = (groups + inPiece - 1) / inPiece;
    Invocations column(width, height * groups, depth);
    // Passes over one list share the work.
    const Buffer*& known =
        listDispatches_[{pass.length_->resource, pass.length_->number, groupSize, inPiece, pieces}];
    if (known == nullptr) known = &countGroups(*pass.length_, groupSize, inPiece, pieces);
    column.indirect = known;
    return column;
  }

  const Buffer& countGroups(graph::Buffer length, int groupSize, int inPiece, int pieces) {
    const Buffer& dispatches = *std::get<Buffer*>(
        pool_.borrow(graph::BufferDesc{pieces * sizeof(glm::uvec4)}, "dispatches"));
    barrier(GL_SHADER_STORAGE_BARRIER_BIT);
    device_.dispatch(device_.program({.file = "shaders/passes/list_groups.comp"}),
                     {blockOf("Pieces", bytesOf(glm::ivec2(groupSize, inPiece))),
                      {"List", *std::get<Buffer*>(memoryOf(length))},
                      {"Dispatches", dispatches}},
                     pieces);
    return dispatches;
  }

  /// llvmpipe's own clear takes half the time of a shader, and NVIDIA's ten times as long.
  void clear(Texture2D& texture, std::byte value) {
    barrier(GL_ALL_BARRIER_BITS);
    if (device_.driver().isSoftware()) return texture.fill(value);
    device_.dispatch(
        device_.program({.file = "shaders/passes/clear.comp"}),
        {blockOf("Clear", bytesOf(std::array{value, value, value, value})), {"cleared", texture}},
        texture.size());
  }

  /// Each piece costs a GPU about 10 microseconds, which is much of a brief pass.
  int pieceSizeOf(const ComputePass& pass) const {
    const int scale = pass.isBrief_ ? 4 : 1;
    return std::min(options_.pieceSize, std::numeric_limits<int>::max() / scale) * scale;
  }

  void runStep(const graph::Step& step) {
    const ComputePass& pass = passOf(step);
    const Invocations invocations = invocationsOf(pass);
    std::vector<Argument> arguments = resourcesOf(pass);
    for (const auto& [name, bytes] : pass.blocks_) arguments.push_back(blockOf(name, bytes));
    for (const auto& [texture, value] : pass.fills_)
      clear(*std::get<Texture2D*>(memoryOf(texture)), value);
    if (step.barrier.any()) barrier(bitsOf(step.barrier));
    const PassScope scope(*device_.context(), graph_[step.pass].name);
    device_.dispatchWithoutBarrier(*pass.program_, std::move(arguments), invocations,
                                   pieceSizeOf(pass), options_.checkpoint);
  }

  void poison(const graph::Pass& pass) {
    barrier(kTransferBits);
    for (const graph::Use& use : pass.uses) {
      if (!use.reads && graph_[use.version].startsUndefined()) {
        fill(memoryOf(use.version), std::byte{0xFF});
      }
    }
  }

  void capture(const graph::Pass& pass, std::vector<PassOutput>& outputs) {
    barrier(kTransferBits);
    for (const graph::Use& use : pass.uses) {
      if (!use.writes || graph_[use.version].scratch) continue;
      outputs.push_back({pass.name, graph_[use.version].name,
                         std::visit([](const auto* object) { return texelsOf(*object); },
                                    memoryOf(use.version))});
    }
  }

  void barrier(GLbitfield bits) { device_.context()->barrier(bits); }

  Device& device_;
  Pool& pool_;
  const Frame& frame_;
  const graph::Graph& graph_;
  RunOptions options_;
  graph::Plan plan_;
  /// By resource.
  std::vector<Memory> memory_;
  std::map<std::array<int, 5>, const Buffer*> listDispatches_;
};

struct Executor::State {
  struct Result {
    graph::Version version;
    Memory memory;
  };

  template <class Kind>
  const Kind& result(graph::Version version) const {
    for (const Result& known : results) {
      const auto* object = std::get_if<Kind*>(&known.memory);
      if (object && known.version == version) return **object;
    }
    fail("the last frame has no such result; keep() a resource to read it afterwards");
  }

  Device& device;
  Pool pool;
  PassTimer timer{device};
  std::vector<Result> results;
};

Executor::Executor(Device& device) : state_(new State{device, Pool(device)}) {}

Executor::~Executor() = default;

RunReport Executor::run(const Frame& frame, const RunOptions& options) {
  state_->results.clear();
  FrameRun frameRun(state_->device, state_->pool, frame, options);
  state_->pool.startFrame();
  const bool waits = !options.timer && (options.timePasses || timingRequested());
  RunReport report = frameRun.run(waits ? &state_->timer : options.timer);
  if (waits) {
    report.times = state_->timer.take().value_or(FrameTimes{}).passes;
    if (timingRequested()) std::fputs(describeTimes(report.times).c_str(), stdout);
  }
  state_->pool.finishFrame(frame.graph());

  int index = 0;
  for (const graph::Resource& resource : frame.graph().resources()) {
    const graph::Version last{index++, static_cast<int>(resource.writers.size())};
    if (resource.isResult()) state_->results.push_back({last, frameRun.memoryOf(last)});
  }
  return report;
}

const Texture2D& Executor::texture(graph::Texture kept) const {
  return state_->result<Texture2D>(kept);
}

const Buffer& Executor::buffer(graph::Buffer kept) const { return state_->result<Buffer>(kept); }

void Executor::forgetHistory() { state_->pool.forgetHistory(); }

}  // namespace farfield::gl
