#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "image/texels.hpp"
#include "shader/compiler.hpp"

namespace farfield {

/// How the bytes of a 2D or 3D texture lie: x varies fastest, then y, then z.
struct TexelLayout {
  Format format = Format::RGBA32F;
  std::array<int, 3> size{1, 1, 1};
};

/// Runs a compute shader on this thread, without GL. An exact shader gives the bits that it gives
/// on a GPU. A copy shares the decoded program and has its own bindings: use one for each thread.
///
/// Resources are bound by their `Binding::name` and must outlive the runs. Names that the shader
/// does not use are ignored. Outside a resource, reads give zero and writes do nothing.
class Evaluator {
 public:
  explicit Evaluator(const CompiledShader& shader);
  Evaluator(const Evaluator& other);
  Evaluator(Evaluator&& other) noexcept;
  Evaluator& operator=(Evaluator other) noexcept;
  ~Evaluator();

  /// A uniform or storage buffer that the shader only reads.
  void bindInput(std::string_view name, std::span<const std::byte> bytes);
  /// A storage buffer that the shader may also write.
  void bindOutput(std::string_view name, std::span<std::byte> bytes);
  /// A sampler for `texelFetch`, or an image that the shader only reads.
  void bindTexture(std::string_view name, TexelLayout layout, std::span<const std::byte> bytes);
  void bindImage(std::string_view name, TexelLayout layout, std::span<std::byte> bytes);

  /// As glDispatchCompute.
  void runGroups(std::array<int, 3> groups);
  /// The first `count` invocations of a row of work groups.
  void runInvocations(std::size_t count);

 private:
  class Machine;
  std::unique_ptr<Machine> machine_;
};

}  // namespace farfield
