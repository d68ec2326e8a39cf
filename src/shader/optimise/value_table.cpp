#include "shader/optimise/value_table.hpp"

#include <algorithm>
#include <utility>

#include "shader/optimise/folding.hpp"

namespace farfield::ir {
namespace {

std::vector<Word> keyOf(const Instruction& instruction, Id version = 0) {
  std::vector<Word> key{instruction.op, instruction.type, version};
  key.insert(key.end(), instruction.operands.begin(), instruction.operands.end());
  const bool commutes = instruction.op == spv::OpFAdd || instruction.op == spv::OpFMul;
  if (commutes) std::sort(key.end() - 2, key.end());
  return key;
}

}  // namespace

std::size_t ValueTable::KeyHash::operator()(const Key& key) const {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(key.data()), key.size() * sizeof(Word)});
}

ValueTable::ValueTable(Module& module, const Function& function) : module_(module) {
  for (const Instruction& each : function.parameters) setPlace(each.result, {.definition = &each});
}

void ValueTable::append(Instruction instruction) { put(std::move(instruction), loops_.size() - 1); }

Id ValueTable::compute(Instruction instruction) {
  const auto definitionOf = [&](Id id) -> const Instruction& { return definition(id); };
  if (const Id folded = fold(module_, instruction, definitionOf)) return folded;
  Key key = keyOf(instruction);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const std::size_t loop = outermostLoopFor(instruction, 0);
  return remember(std::move(key), put(std::move(instruction), loop));
}

// An access chain is text to SPIRV-Cross, not a value, so it stays beside its load.
Id ValueTable::load(Instruction load, Id version) {
  const Instruction& pointer = definition(load.operands[0]);
  const bool isChain = pointer.op == spv::OpAccessChain;
  Key key = keyOf(isChain ? pointer : load, version);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;

  const std::size_t loop = outermostLoopFor(isChain ? pointer : load, version);
  if (isChain && loop + 1 < loops_.size()) {
    Instruction chain = pointer;
    chain.result = module_.newId();
    load.operands[0] = put(std::move(chain), loop);
  }
  return remember(std::move(key), put(std::move(load), loop));
}

Id ValueTable::newVersion() {
  const Id version = module_.newId();
  setPlace(version, {loops_.size() - 1, scopes_.size() - 1});
  return version;
}

void ValueTable::closeScope() {
  for (const Key& key : scopes_.back()) known_.erase(key);
  scopes_.pop_back();
}

void ValueTable::openLoop() {
  Instruction* entry = loops_.back().code.back();
  loops_.back().code.pop_back();
  loops_.push_back({.entry = entry, .scopeAround = scopes_.size() - 1});
  openScope();
}

void ValueTable::closeLoop() {
  closeScope();
  const Loop inner = std::move(loops_.back());
  loops_.pop_back();
  std::vector<Instruction*>& code = loops_.back().code;
  code.push_back(inner.entry);
  code.insert(code.end(), inner.code.begin(), inner.code.end());
}

const Instruction& ValueTable::definition(Id value) const {
  const Instruction* local = placeOf(value).definition;
  return local ? *local : module_.global(value);
}

std::vector<Instruction> ValueTable::finish() {
  std::vector<Instruction> body;
  body.reserve(loops_[0].code.size());
  for (Instruction* each : loops_[0].code) body.push_back(std::move(*each));
  return body;
}

void ValueTable::setPlace(Id value, const Place& place) {
  if (value >= places_.size()) places_.resize(module_.bound());
  places_[value] = place;
}

std::size_t ValueTable::outermostLoopFor(const Instruction& instruction, Id version) const {
  std::size_t loop = placeOf(version).loop;
  forEachId(instruction, [&](Id id) { loop = std::max(loop, placeOf(id).loop); });
  return loop;
}

Id ValueTable::put(Instruction instruction, std::size_t loop) {
  Instruction& kept = instructions_.emplace_back(std::move(instruction));
  loops_[loop].code.push_back(&kept);
  const bool isHoisted = loop + 1 < loops_.size();
  const std::size_t scope = isHoisted ? loops_[loop + 1].scopeAround : scopes_.size() - 1;
  if (kept.result != 0) setPlace(kept.result, {loop, scope, &kept});
  return kept.result;
}

Id ValueTable::remember(Key key, Id value) {
  known_.emplace(key, value);
  scopes_[placeOf(value).scope].push_back(std::move(key));
  return value;
}

}  // namespace farfield::ir
