#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gl/program.hpp"
#include "graph/graph.hpp"

namespace farfield::gl {

/// Where one of a graph's resources lives.
using Memory = std::variant<Texture2D*, Buffer*>;

/// One dispatch in a frame. Every `name` is the shader's: a sampler's, an image's or a block's.
class ComputePass {
 public:
  ComputePass(graph::Graph& graph, std::string name, const Program& program);

  ComputePass& read(std::string name, graph::Texture texture);
  ComputePass& read(std::string name, graph::Buffer buffer);

  /// Something the graph need not track, as no pass writes it. It must live until the frame ran.
  template <class Resource>
  ComputePass& bind(std::string name, const Resource& resource) {
    untracked_.emplace_back(std::move(name), resource);
    return *this;
  }

  /// Copies a struct laid out as std140 into a uniform block of this pass's own.
  template <class Block>
  ComputePass& uniforms(std::string name, const Block& block) {
    const std::span<const std::byte> bytes = bytesOf(block);
    blocks_.push_back({std::move(name), {bytes.begin(), bytes.end()}});
    return *this;
  }

  bool uses(std::string_view name) const { return program_->find(name) != nullptr; }

  /// By default there is an invocation for each texel of the first texture written.
  ComputePass& over(Invocations invocations);
  /// Says that its invocations trace nothing and soon end, so that its pieces may be larger.
  ComputePass& brief();
  /// Reads a buffer that starts with the length of a list, which may be shorter than `over` allows.
  /// The shader numbers its invocations by work group, row by row, and those past the end may run.
  ComputePass& readLength(std::string name, graph::Buffer length);

  /// A new transient, known to the graph by the same name, that this pass fills.
  [[nodiscard]] graph::Texture create(const std::string& name, const graph::TextureDesc& desc);
  [[nodiscard]] graph::Buffer create(const std::string& name, const graph::BufferDesc& desc);

  /// An R32UI one of the frame's size, with every byte set to `value` first.
  [[nodiscard]] graph::Texture createFilled(const std::string& name, std::byte value);

  /// As in graph::Graph: both return the version that this pass leaves.
  [[nodiscard]] graph::Texture write(std::string name, graph::Texture texture);
  [[nodiscard]] graph::Buffer write(std::string name, graph::Buffer buffer);
  [[nodiscard]] graph::Texture modify(std::string name, graph::Texture texture);
  [[nodiscard]] graph::Buffer modify(std::string name, graph::Buffer buffer);

 private:
  friend class FrameRun;

  template <class Value>
  struct Named {
    std::string name;
    Value value;
  };

  graph::Texture addOutput(std::string name, graph::Texture texture);
  graph::Buffer addOutput(std::string name, graph::Buffer buffer);

  graph::Graph* graph_;
  graph::PassId id_;
  const Program* program_;
  std::optional<Invocations> invocations_;
  bool isBrief_ = false;
  std::optional<graph::Buffer> length_;
  std::vector<Named<graph::Version>> tracked_;
  std::vector<Argument> untracked_;
  std::vector<std::pair<graph::Texture, std::byte>> fills_;
  std::vector<Named<std::vector<std::byte>>> blocks_;
};

/// A render graph and the program each pass runs. Build a new one every frame:
///
///     gl::Frame frame(size);
///     auto& march = frame.addPass("march", marchProgram).bind("View", viewBuffer);
///     const graph::Texture hits = march.create("hits", {.format = Format::RGBA32F});
///     auto& shade = frame.addPass("shade", shadeProgram).read("hits", hits).uniforms("Sun", sun);
///     const graph::Texture color = shade.create("color", {.format = Format::RGBA16F});
///     frame.keep(color);
///     executor.run(frame);
///     const Texels texels = executor.texture(color).read();
class Frame {
 public:
  explicit Frame(Extent size) : graph_(size) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  ComputePass& addPass(std::string name, const Program& program);

  graph::Texture create(std::string name, const graph::TextureDesc& desc);
  graph::Buffer create(std::string name, const graph::BufferDesc& desc);
  graph::History<graph::Texture> history(const std::string& name, const graph::TextureDesc& desc);
  graph::History<graph::Buffer> history(const std::string& name, const graph::BufferDesc& desc);
  /// Lets passes write something of the caller's, which must live until the frame ran.
  graph::Texture import(Texture2D& texture);
  graph::Buffer import(Buffer& buffer);

  /// Makes this a result, to be had from the executor.
  void keep(graph::Version version) { graph_.keep(version); }

  Extent size() const { return graph_.frameSize(); }
  const graph::Graph& graph() const { return graph_; }

 private:
  friend class FrameRun;

  void addImport(graph::Version version, Memory memory);

  graph::Graph graph_;
  std::deque<ComputePass> passes_;
  /// By resource.
  std::map<int, Memory> imports_;
};

}  // namespace farfield::gl
