#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gl/executor.hpp"
#include "image/image.hpp"
#include "image/texels.hpp"
#include "scene/scene.hpp"
#include "shader/math_mode.hpp"

namespace farfield {

struct RendererOptions {
  Math math = Math::Exact;
  /// Neither may change a picture; tests turn them to prove it.
  bool aliasTransients = true;
  bool poisonTransients = false;
};

struct Shot {
  Extent size{384, 216};
  double time = 0;
  /// Reads back what every pass wrote.
  bool capturePasses = false;
  bool timePasses = false;
};

using PassOutput = gl::PassOutput;

struct Picture {
  Image color;
  /// The camera's near distance over the depth in view: 1 at the near plane, 0 for the sky.
  Grid<float> depth;
  /// In the order they ran, if the shot asked for them.
  std::vector<PassOutput> passes;
  std::vector<gl::PassTime> times;
};

/// Draws scenes. It keeps programs and textures between calls, but a picture depends only on the
/// arguments of its own call.
class Renderer {
 public:
  explicit Renderer(gl::Device& device, const RendererOptions& options = {});
  ~Renderer();

  Picture render(const Scene& scene, const Shot& shot = {});

  /// The shot's render graph, for Graphviz's `dot`.
  std::string graphviz(const Scene& scene, const Shot& shot = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield
