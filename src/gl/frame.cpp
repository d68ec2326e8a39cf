#include "gl/frame.hpp"

#include <bit>

#include "core/error.hpp"

namespace farfield::gl {
namespace {

/// `usual` stands for samplers, storage blocks and what the shader does not use.
graph::Access accessFor(const Program& program, std::string_view name, graph::Access usual) {
  const Binding* binding = program.find(name);
  if (binding && binding->kind == Binding::Kind::StorageImage) return graph::Access::Image;
  if (binding && binding->kind == Binding::Kind::UniformBuffer) return graph::Access::Uniform;
  return usual;
}

/// llvmpipe compiles a program again for a texture with a side that is a power of two. Few pictures
/// have one, so a program that takes a picture in one pass and a list in another is compiled once.
int offPowerOfTwo(int side) {
  while (side < kMaxPictureSide && std::has_single_bit(static_cast<unsigned>(side))) ++side;
  return side;
}

}  // namespace

ComputePass::ComputePass(graph::Graph& graph, std::string name, const Program& program)
    : graph_(&graph), id_(graph.addPass(std::move(name))), program_(&program) {}

ComputePass& ComputePass::read(std::string name, graph::Texture texture) {
  graph_->read(id_, texture, accessFor(*program_, name, graph::Access::Sampled));
  tracked_.push_back({std::move(name), texture});
  return *this;
}

ComputePass& ComputePass::read(std::string name, graph::Buffer buffer) {
  graph_->read(id_, buffer, accessFor(*program_, name, graph::Access::Storage));
  tracked_.push_back({std::move(name), buffer});
  return *this;
}

ComputePass& ComputePass::over(Invocations invocations) {
  invocations_ = invocations;
  return *this;
}

ComputePass& ComputePass::brief() {
  isBrief_ = true;
  return *this;
}

ComputePass& ComputePass::readLength(std::string name, graph::Buffer length) {
  length_ = length;
  return read(std::move(name), length);
}

graph::Texture ComputePass::create(const std::string& name, const graph::TextureDesc& desc) {
  if (!desc.scratch) return write(name, graph_->create(name, desc));
  const Extent size = desc.size.in(graph_->frameSize());
  if (!invocations_) invocations_ = size;
  graph::TextureDesc padded = desc;
  padded.size = graph::Size::fixed({offPowerOfTwo(size.width), offPowerOfTwo(size.height)});
  return write(name, graph_->create(name, padded));
}

graph::Buffer ComputePass::create(const std::string& name, const graph::BufferDesc& desc) {
  return write(name, graph_->create(name, desc));
}

graph::Texture ComputePass::createFilled(const std::string& name, std::byte value) {
  return fills_.emplace_back(create(name, {.format = Format::R32UI}), value).first;
}

graph::Texture ComputePass::write(std::string name, graph::Texture texture) {
  return addOutput(std::move(name), graph_->write(id_, texture));
}

graph::Buffer ComputePass::write(std::string name, graph::Buffer buffer) {
  return addOutput(std::move(name), graph_->write(id_, buffer));
}

graph::Texture ComputePass::modify(std::string name, graph::Texture texture) {
  return addOutput(std::move(name), graph_->modify(id_, texture));
}

graph::Buffer ComputePass::modify(std::string name, graph::Buffer buffer) {
  return addOutput(std::move(name), graph_->modify(id_, buffer));
}

graph::Texture ComputePass::addOutput(std::string name, graph::Texture texture) {
  if (!invocations_) invocations_ = graph_->sizeOf(texture);
  tracked_.push_back({std::move(name), texture});
  return texture;
}

graph::Buffer ComputePass::addOutput(std::string name, graph::Buffer buffer) {
  tracked_.push_back({std::move(name), buffer});
  return buffer;
}

ComputePass& Frame::addPass(std::string name, const Program& program) {
  return passes_.emplace_back(graph_, std::move(name), program);
}

graph::Texture Frame::create(std::string name, const graph::TextureDesc& desc) {
  return graph_.create(std::move(name), desc);
}

graph::Buffer Frame::create(std::string name, const graph::BufferDesc& desc) {
  return graph_.create(std::move(name), desc);
}

graph::History<graph::Texture> Frame::history(const std::string& name,
                                              const graph::TextureDesc& desc) {
  return graph_.history(name, desc);
}

graph::History<graph::Buffer> Frame::history(const std::string& name,
                                             const graph::BufferDesc& desc) {
  return graph_.history(name, desc);
}

graph::Texture Frame::import(Texture2D& texture) {
  const graph::Texture handle = graph_.import(
      texture.label(), {.format = texture.format(), .size = graph::Size::fixed(texture.size())});
  addImport(handle, &texture);
  return handle;
}

graph::Buffer Frame::import(Buffer& buffer) {
  const graph::Buffer handle = graph_.import(buffer.label(), {.bytes = buffer.size()});
  addImport(handle, &buffer);
  return handle;
}

void Frame::addImport(graph::Version version, Memory memory) {
  for (const auto& [resource, other] : imports_) {
    // The graph would take the two for unrelated, and not order their uses.
    if (other == memory) fail("'{}' is imported twice", graph_[version].name);
  }
  imports_[version.resource] = memory;
}

}  // namespace farfield::gl
