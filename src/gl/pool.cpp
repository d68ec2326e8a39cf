#include "gl/pool.hpp"

#include "gl/executor.hpp"

namespace farfield::gl {

Memory Pool::Entry::memory() {
  return std::visit([](auto& owned) { return Memory(&owned); }, object);
}

void Pool::startFrame() {
  transients_.remove_if([](Entry& entry) { return entry.idleFrames++ >= Executor::kIdleFrames; });
}

Memory Pool::borrow(const graph::Shape& shape, const std::string& label) {
  for (Entry& entry : transients_) {
    if (entry.idleFrames == 0 || entry.shape != shape) continue;
    entry.idleFrames = 0;
    return entry.memory();
  }
  return transients_.emplace_back(allocate(shape, label)).memory();
}

Memory Pool::history(const graph::Resource& half) {
  History& history = histories_[half.name];
  if (history.halves.size() != 2 || history.halves.front().shape != half.shape) {
    history = {};
    history.halves.push_back(allocate(half.shape, half.name));
    history.halves.push_back(allocate(half.shape, half.name));
  }
  const Memory previous = history.halves.front().memory();
  if (std::exchange(history.forgotten, false)) fill(previous, std::byte{0});
  return half.lifetime == graph::Lifetime::Previous ? previous : history.halves.back().memory();
}

void Pool::finishFrame(const graph::Graph& graph) {
  std::map<std::string, History> declared;
  for (const graph::Resource& resource : graph.resources()) {
    if (resource.lifetime != graph::Lifetime::Next) continue;
    History& history = declared.insert(histories_.extract(resource.name)).position->second;
    if (!resource.writers.empty()) history.halves.reverse();
  }
  histories_ = std::move(declared);
}

void Pool::forgetHistory() {
  for (auto& [name, history] : histories_) history.forgotten = true;
}

Pool::Entry Pool::allocate(const graph::Shape& shape, const std::string& label) {
  if (const auto* texture = std::get_if<graph::TextureShape>(&shape)) {
    return {shape, Texture2D(*device_, label, texture->format, texture->size)};
  }
  return {shape, Buffer(*device_, label, std::get<graph::BufferDesc>(shape).bytes)};
}

void fill(Memory memory, std::byte value) {
  std::visit([&](auto* object) { object->fill(value); }, memory);
}

}  // namespace farfield::gl
