// A pass of our own, run on the picture that the engine leaves on the device.

#include "farfield.hpp"

using namespace farfield;

namespace {

/// As the block of that name in drips.comp, which std140 rounds up to 16 bytes.
struct alignas(16) Drips {
  float longest = 0.5F;  ///< In heights of the picture.
};

Picture drawDrips(Stage& stage, const Shot& shot) {
  gl::Device& device = stage.device();
  Renderer renderer(device);
  const LivePicture live = renderer.advance(loadScene(SOURCE_DIR "/rings.toml"), shot, 0);

  const ShaderSource source{.file = "drips.comp", .text = readText(SOURCE_DIR "/drips.comp")};
  gl::Frame frame(shot.size);
  const graph::Texture dripped = frame.addPass("drips", device.program(source))
                                     .bind("color", live.color)
                                     .bind("depth", live.depth)
                                     .uniforms("Drips", Drips{})
                                     .over(shot.size.width)
                                     .create("dripped", {.format = Format::RGBA8UI});
  frame.keep(dripped);

  gl::Executor executor(device);
  const gl::RunReport ours = executor.run(frame, {.capturePasses = shot.capturePasses});

  // With every pass in the golden's record, a mismatch says whether the engine changed or we did.
  Picture picture{.color = executor.texture(dripped).readImage(), .passes = live.report.outputs};
  picture.passes.insert(picture.passes.end(), ours.outputs.begin(), ours.outputs.end());
  return picture;
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv, {.name = "drips", .differentFrom = "rings", .draw = drawDrips});
}
