#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gl/executor.hpp"
#include "image/image.hpp"
#include "image/layers.hpp"
#include "image/texels.hpp"
#include "mesh/primitive.hpp"
#include "scene/motion.hpp"
#include "scene/scene.hpp"
#include "shader/math_mode.hpp"

namespace farfield {

struct PosedScene;

struct RendererOptions {
  Math math = Math::Exact;
  /// None of these may change a picture.
  bool aliasTransients = true;
  bool poisonTransients = false;
  /// Lets effects share a pass, and likewise the march, the surfaces and the light of simple
  /// frames.
  bool fuseEffects = true;
  int pieceSize = gl::kDefaultPieceSize;
};

struct Shot {
  Extent size{384, 216};
  double time = 0;
  /// Reads back what every pass wrote.
  bool capturePasses = false;
  bool timePasses = false;
  /// The rate of the frames that lead up to it; by default the scene's.
  std::optional<double> fps;
  bool keepLayers = false;
  /// Called after each earlier frame that is drawn for the sake of history.
  std::function<void(std::int64_t done, std::int64_t total)> onReplay;
  /// From a Simulation or a Traveller of one's own. If it moves no node, the scene's bodies are
  /// simulated up to the shot's time.
  Motion motion;
  /// As in gl::RunOptions.
  gl::PassTimer* timer = nullptr;
  std::function<void()> checkpoint;
};

using PassOutput = gl::PassOutput;

struct Picture {
  Image color;
  /// The camera's near distance over the depth in view: 1 at the near plane, 0 for the sky.
  Grid<float> depth;
  /// In the order they ran, if the shot asked for them.
  std::vector<PassOutput> passes;
  std::vector<gl::PassTime> times;
  /// If the shot asked for them.
  std::optional<Layers> layers;
};

/// A picture left on the device. The textures last until the renderer is next used.
struct LivePicture {
  const gl::Texture2D& color;  ///< RGBA8UI, in sRGB.
  const gl::Texture2D& depth;  ///< R32F, as in Picture.
  gl::RunReport report;
  /// What it shows, about the eye.
  std::shared_ptr<const PosedScene> posed;
};

/// One primitive of a node's mesh, as it is drawn, in the node's own space.
struct MeshShape {
  mesh::Primitive primitive;
  /// Its positions one step of its material's `simulate` ago. Without that, the same as now.
  mesh::SharedArray<glm::vec3> previous;
};

/// Draws scenes, and keeps programs and textures between calls.
class Renderer {
 public:
  explicit Renderer(gl::Device& device, const RendererOptions& options = {});
  ~Renderer();

  /// The picture depends only on the arguments. If post effects keep history, the frames since time
  /// 0 or the last cut are drawn first, but for those that the last call has just drawn.
  Picture render(const Scene& scene, const Shot& shot = {});

  /// Draws one frame, `seconds` after the last, and reads nothing back. Effects keep their history
  /// however the scene has changed, unless the size has or the camera has cut.
  LivePicture advance(const Scene& scene, const Shot& shot, double seconds);

  /// The next `advance` starts afresh.
  void resetHistory();

  /// With animation, skin, morph targets and the material's morphing applied.
  std::vector<MeshShape> shapesOf(const Scene& scene, const std::string& node, double time = 0);

  /// The shot's render graph, for Graphviz's `dot`.
  std::string graphviz(const Scene& scene, const Shot& shot = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield
