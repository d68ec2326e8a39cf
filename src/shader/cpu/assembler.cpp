#include "shader/cpu/assembler.hpp"

#include <numeric>
#include <unordered_set>
#include <utility>

namespace farfield::cpu {
namespace {

/// An unoptimised build makes no tail calls, so a step must unwind its stack now and then.
constexpr std::size_t kMaxStepsWithoutJump = 1024;

}  // namespace

Assembler::Assembler() {
  constant(0);
  allocate(kFixedRegisters - 1);
}

Registers Assembler::allocate(std::size_t count) {
  Registers indices(count);
  std::iota(indices.begin(), indices.end(), static_cast<Register>(registers_.size()));
  registers_.resize(registers_.size() + count);
  isConstant_.resize(registers_.size());
  return indices;
}

Register Assembler::constant(Word value) {
  const auto [found, isNew] = constants_.try_emplace(value, registers_.size());
  if (isNew) {
    registers_.push_back(value);
    isConstant_.push_back(true);
  }
  return found->second;
}

std::optional<Word> Assembler::valueOf(Register index) const {
  return isConstant_[index] ? std::optional(registers_[index]) : std::nullopt;
}

Register Assembler::compute(Handler run, Register a, Register b, Register c) {
  const auto out = static_cast<Register>(registers_.size());
  registers_.push_back(0);
  isConstant_.push_back(false);
  entries_.push_back({Kind::Compute, {run, out, a, b, c}});
  return out;
}

Register Assembler::compute(spv::Op op, Register a, Register b, Register c) {
  const bool zeroIsNeutral = op == spv::OpIAdd || op == spv::OpBitwiseXor;
  if (zeroIsNeutral && (a == kZero || b == kZero)) return a == kZero ? b : a;
  return compute(handlerFor(op), a, b, c);
}

void Assembler::copy(const Registers& to, const Registers& from) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    entries_.push_back({Kind::Compute, {copy_, to[i], from[i]}});
  }
}

Registers Assembler::snapshot(const Registers& from) {
  Registers to = allocate(from.size());
  copy(to, from);
  return to;
}

void Assembler::effect(Handler run, Register a, Register b, Register c) {
  entries_.push_back({Kind::Effect, {run, 0, a, b, c}});
}

void Assembler::jump(Handler run, Label target, Register a, Register b) {
  entries_.push_back({Kind::Jump, {run, target, a, b}});
}

void Assembler::place(Label label) { entries_.push_back({Kind::Place, {.out = label}}); }

/// Joins blocks that only follow one another.
void Assembler::removeIdleJumps() {
  std::vector<Entry> kept;
  for (const Entry& entry : entries_) {
    if (entry.kind == Kind::Place && !kept.empty() && kept.back().step.run == kJump &&
        kept.back().step.out == entry.step.out) {
      kept.pop_back();
    }
    kept.push_back(entry);
  }
  std::unordered_set<Label> targets;
  for (const Entry& entry : kept) {
    if (entry.kind == Kind::Jump) targets.insert(entry.step.out);
  }
  std::erase_if(kept, [&](const Entry& entry) {
    return entry.kind == Kind::Place && !targets.contains(entry.step.out);
  });
  entries_ = std::move(kept);
}

/// Within straight-line code, reads the original instead of a copy while both are unchanged.
void Assembler::propagateCopies() {
  struct LastWrite {
    std::size_t time = 0;
    std::optional<Register> copiedFrom;
  };
  std::vector<LastWrite> writes(registers_.size());
  std::size_t time = 0;
  std::size_t blockStart = 0;
  for (auto& [kind, step] : entries_) {
    ++time;
    for (Register* operand : {&step.a, &step.b, &step.c}) {
      const LastWrite& write = writes[*operand];
      if (write.copiedFrom && write.time > blockStart &&
          writes[*write.copiedFrom].time < write.time) {
        *operand = *write.copiedFrom;
      }
    }
    if (kind == Kind::Place || step.run == kCall) blockStart = time;
    if (kind != Kind::Compute) continue;
    writes[step.out] = {time, step.run == copy_ ? std::optional(step.a) : std::nullopt};
  }
}

void Assembler::removeUnusedResults() {
  // The steps that write a register form a list, through their indices plus one.
  std::vector<std::size_t> lastWriter(registers_.size());
  std::vector<std::size_t> earlierWriter(entries_.size());
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].kind == Kind::Compute) {
      earlierWriter[i] = std::exchange(lastWriter[entries_[i].step.out], i + 1);
    } else {
      pending.push_back(i);
    }
  }
  std::vector<bool> isRead(registers_.size());
  while (!pending.empty()) {
    const Step& step = entries_[pending.back()].step;
    pending.pop_back();
    for (const Register operand : {step.a, step.b, step.c}) {
      if (isRead[operand]) continue;
      isRead[operand] = true;
      for (std::size_t i = lastWriter[operand]; i != 0; i = earlierWriter[i - 1]) {
        pending.push_back(i - 1);
      }
    }
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.kind == Kind::Compute && !isRead[entry.step.out];
  });
}

void Assembler::finish(Program& program) {
  removeIdleJumps();
  propagateCopies();
  removeUnusedResults();

  // Numbering the registers that are left in order of use keeps them close together.
  program.registers.assign(kFixedRegisters, 0);
  std::vector<Register> numbers(registers_.size());
  const auto renumber = [&](Register& index) {
    if (index < kFixedRegisters) return;
    if (numbers[index] == 0) {
      numbers[index] = static_cast<Register>(program.registers.size());
      program.registers.push_back(registers_[index]);
    }
    index = numbers[index];
  };

  std::vector<Step>& steps = program.steps;
  std::unordered_map<Label, Word> places;
  std::vector<std::size_t> jumps;
  for (auto& [kind, step] : entries_) {
    if (kind == Kind::Place) {
      // Lanes that come here without a jump must meet those that made one.
      if (!steps.empty() && steps.back().run != kJump && steps.back().run != kReturn) {
        steps.push_back({kTogether});
      }
      places[step.out] = static_cast<Word>(steps.size());
      continue;
    }
    for (Register* operand : {&step.a, &step.b, &step.c}) renumber(*operand);
    if (kind == Kind::Compute) renumber(step.out);
    if (kind == Kind::Jump) jumps.push_back(steps.size());
    steps.push_back(step);
    if (steps.size() % kMaxStepsWithoutJump == 0) steps.push_back({kUnwind});
  }
  for (const std::size_t index : jumps) steps[index].out = places.at(steps[index].out);
}

}  // namespace farfield::cpu
