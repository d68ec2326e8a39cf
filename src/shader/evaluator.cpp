#include "shader/evaluator.hpp"

#include <algorithm>

#include "core/denormals.hpp"
#include "shader/cpu/program.hpp"
#include "shader/loop_status.hpp"

namespace farfield {

using cpu::kLanes;
using cpu::Word;
using Triple = std::array<Word, 3>;

class Evaluator::Machine {
 public:
  explicit Machine(const CompiledShader& shader)
      : decoded_(std::make_shared<Decoded>(
            Decoded{cpu::decode(shader), shader.name, shader.bindings, shader.loops})),
        memories_(cpu::kFirstBinding + shader.bindings.size()),
        isBound_(shader.bindings.size()),
        shared_(decoded_->program.sharedBytes) {
    std::ranges::copy(shader.groupSize, groupSize_.begin());
    const cpu::Program& program = decoded_->program;
    std::vector<Word> memory(program.privateMemory.size() / sizeof(Word));
    std::ranges::copy(program.privateMemory, std::as_writable_bytes(std::span(memory)).begin());
    bundles_.resize(program.hasBarrier ? (groupThreads() + kLanes - 1) / kLanes : 1,
                    {inEveryLane(program.registers), inEveryLane(memory)});
  }

  std::size_t groupThreads() const {
    return std::size_t{groupSize_[0]} * groupSize_[1] * groupSize_[2];
  }

  /// False if the shader does not use the name.
  bool bind(std::string_view name, const cpu::Memory& memory, bool isTexture) {
    const std::vector<Binding>& bindings = decoded_->bindings;
    const auto binding = std::ranges::find(bindings, name, &Binding::name);
    if (binding == bindings.end()) return false;
    const auto index = static_cast<std::size_t>(binding - bindings.begin());
    if (isTexture != (binding->dimensions > 0)) {
      refuse(name, isTexture ? "is a buffer, not a texture" : "is a texture, not a buffer");
    }
    if (decoded_->program.isWritten[index] && memory.writable.size() != memory.bytes.size()) {
      refuse(name, "is written, so it cannot be bound as an input");
    }
    const std::size_t needed = isTexture ? bytesFor(*binding, memory.layout) : binding->bytes;
    if (memory.bytes.size() < needed) {
      refuse(name, fmt::format("needs {} bytes but has {}", needed, memory.bytes.size()));
    }
    memories_[cpu::kFirstBinding + index] = memory;
    isBound_[index] = true;
    return true;
  }

  /// Stops after `limit` invocations.
  void run(Triple groups, std::size_t limit) {
    const FlushDenormals flush;
    LoopStatus status;
    const auto bytes = std::as_writable_bytes(std::span(&status, 1));
    const bool isGuarded = bind(LoopStatus::kBlockName, {bytes, bytes}, false);
    for (std::size_t i = 0; i < isBound_.size(); ++i) {
      if (!isBound_[i]) refuse(decoded_->bindings[i].name, "is not bound");
    }
    if (!isGuarded) return runOnce(groups, limit, status);
    runUntilLoopsFinish(decoded_->name, decoded_->loops, [&](LoopStatus& current) {
      status = current;
      runOnce(groups, limit, status);
      current = status;
    });
  }

 private:
  struct Decoded {
    cpu::Program program;
    std::string name;
    std::vector<Binding> bindings;
    std::vector<SourceLocation> loops;
  };

  /// The state of the invocations that run in lock step.
  struct Bundle {
    std::vector<cpu::Lanes> registers;
    std::vector<cpu::Lanes> memory;
    cpu::Context context;
  };

  static std::vector<cpu::Lanes> inEveryLane(const std::vector<Word>& words) {
    std::vector<cpu::Lanes> wide(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) wide[i].fill(words[i]);
    return wide;
  }

  [[noreturn]] void refuse(std::string_view resource, std::string_view why) const {
    failAt({decoded_->name}, "'{}' {}", resource, why);
  }

  std::size_t bytesFor(const Binding& binding, const TexelLayout& layout) const {
    const FormatInfo info = infoOf(layout.format);
    if (info.isFloat != binding.isFloat ||
        (!binding.format.empty() && binding.format != info.name)) {
      refuse(binding.name, fmt::format("cannot have the format {}", info.name));
    }
    std::size_t bytes = info.texelBytes();
    for (const int side : layout.size) bytes *= static_cast<std::size_t>(std::max(side, 0));
    return bytes;
  }

  static Triple unflatten(std::size_t index, const Triple& size) {
    return {static_cast<Word>(index % size[0]), static_cast<Word>(index / size[0] % size[1]),
            static_cast<Word>(index / size[0] / size[1])};
  }

  void runOnce(const Triple& groups, std::size_t limit, const LoopStatus& status) {
    memories_[cpu::kSharedMemory] = {shared_, shared_};
    const std::size_t count = std::min(limit, groupThreads() * groups[0] * groups[1] * groups[2]);
    // Invocations that share nothing need not be of one group to run together.
    const std::size_t batch =
        decoded_->program.hasBarrier || !shared_.empty() ? groupThreads() : kLanes;
    for (std::size_t first = 0; first < count && status.dryLoop == 0; first += batch) {
      const std::size_t end = std::min(first + batch, count);
      for (std::size_t index = first; index < end; index += kLanes) {
        Bundle& bundle = bundles_[(index - first) / kLanes % bundles_.size()];
        start(bundle, groups, index, std::min<std::size_t>(kLanes, end - index));
        resume(bundle);
      }
      // Each round takes every invocation from one barrier to the next.
      while (std::ranges::any_of(bundles_, [](const Bundle& b) { return b.context.resumeAt; })) {
        for (Bundle& bundle : bundles_) resume(bundle);
      }
    }
  }

  void start(Bundle& bundle, const Triple& groups, std::size_t first, std::size_t count) const {
    std::vector<cpu::Lanes>& registers = bundle.registers;
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::size_t index = (first + lane) % groupThreads();
      const Triple groupId = unflatten((first + lane) / groupThreads(), groups);
      const Triple localId = unflatten(index, groupSize_);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        registers[cpu::kGlobalId + axis][lane] = groupId[axis] * groupSize_[axis] + localId[axis];
        registers[cpu::kLocalId + axis][lane] = localId[axis];
        registers[cpu::kGroupId + axis][lane] = groupId[axis];
        registers[cpu::kGroupCount + axis][lane] = groups[axis];
      }
      registers[cpu::kLocalIndex][lane] = static_cast<Word>(index);
    }
    cpu::Context& context = bundle.context;
    context.setLanes((1U << count) - 1);
    context.resumeAt = context.steps = decoded_->program.steps.data();
    context.memories = memories_.data();
    context.privateMemory = bundle.memory;
  }

  static void resume(Bundle& bundle) {
    for (const cpu::Step* step = bundle.context.resumeAt; step;) {
      step = step->run(step, bundle.registers.data(), bundle.context);
    }
  }

  std::shared_ptr<const Decoded> decoded_;
  Triple groupSize_{};
  std::vector<cpu::Memory> memories_;
  std::vector<bool> isBound_;
  std::vector<std::byte> shared_;
  std::vector<Bundle> bundles_;
};

Evaluator::Evaluator(const CompiledShader& shader) : machine_(std::make_unique<Machine>(shader)) {}
Evaluator::Evaluator(const Evaluator& other)
    : machine_(std::make_unique<Machine>(*other.machine_)) {}
Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

Evaluator& Evaluator::operator=(Evaluator other) noexcept {
  machine_ = std::move(other.machine_);
  return *this;
}

void Evaluator::bindInput(std::string_view name, std::span<const std::byte> bytes) {
  machine_->bind(name, {.bytes = bytes}, false);
}

void Evaluator::bindOutput(std::string_view name, std::span<std::byte> bytes) {
  machine_->bind(name, {bytes, bytes}, false);
}

void Evaluator::bindTexture(std::string_view name, TexelLayout layout,
                            std::span<const std::byte> bytes) {
  machine_->bind(name, {.bytes = bytes, .layout = layout}, true);
}

void Evaluator::bindImage(std::string_view name, TexelLayout layout, std::span<std::byte> bytes) {
  machine_->bind(name, {bytes, bytes, layout}, true);
}

void Evaluator::runGroups(std::array<int, 3> groups) {
  Triple counts{};
  std::ranges::transform(groups, counts.begin(), [](int count) { return std::max(count, 0); });
  machine_->run(counts, SIZE_MAX);
}

void Evaluator::runInvocations(std::size_t count) {
  const std::size_t size = machine_->groupThreads();
  machine_->run({static_cast<Word>((count + size - 1) / size), 1, 1}, count);
}

}  // namespace farfield
