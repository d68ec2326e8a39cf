#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/extent.hpp"
#include "gl/buffer.hpp"
#include "gl/texel_buffer.hpp"
#include "gl/texture.hpp"
#include "shader/compiler.hpp"

namespace farfield::gl {

/// A resource under the name a shader gives it: a sampler's, an image's or a block's.
struct Argument {
  Argument(std::string shaderName, const Buffer& buffer)
      : name(std::move(shaderName)), resource(&buffer) {}
  Argument(std::string shaderName, const Texture& texture)
      : name(std::move(shaderName)), resource(&texture) {}
  Argument(std::string shaderName, const TexelBuffer& texels)
      : name(std::move(shaderName)), resource(&texels) {}

  std::string name;
  std::variant<const Buffer*, const Texture*, const TexelBuffer*> resource;
};

/// Larger dispatches go to the driver in pieces of this many invocations, each too short for a
/// desktop's watchdog to take for a hang. Shaders cannot tell.
inline constexpr int kDefaultPieceSize = 1 << 21;

inline constexpr int kMaxGroupsOnAxis = 65535;

/// How many invocations to run. Work groups round it up, so shaders check their bounds.
struct Invocations {
  Invocations(int width, int height = 1, int depth = 1) : count(width, height, depth) {}
  Invocations(Extent size) : Invocations(size.width, size.height) {}

  glm::ivec3 count;
  /// If given, the groups that each piece really runs: four words apiece, as OpenGL reads them.
  const Buffer* indirect = nullptr;
};

class Linkage;

/// A compute shader, ready to run. `Device::program` makes and keeps these.
class Program : public Object {
 public:
  /// The driver's binary of it is kept in `cache`.
  Program(Device& device, CompiledShader shader, const DiskCache& cache = DiskCache());
  Program(Program&& other) noexcept;
  ~Program();

  const CompiledShader& shader() const { return shader_; }
  /// Null if the shader does not use it.
  const Binding* find(std::string_view name) const;
  /// For src/gl alone.
  Linkage& linkage() const { return *linkage_; }

 private:
  friend class Device;

  void bind(std::span<const Argument> arguments) const;
  void launch(Invocations invocations, int pieceSize,
              const std::function<void()>& checkpoint) const;
  void launchPiece(glm::uvec3 first, glm::uvec3 count, const glm::uvec3& all) const;
  void placePiece(const glm::uvec3& first, const glm::uvec3& all, const glm::uvec3& step,
                  unsigned rowsPerLayer) const;

  CompiledShader shader_;
  std::unique_ptr<Linkage> linkage_;
};

}  // namespace farfield::gl
