#include "render/render_job.hpp"

#include <unistd.h>

#include <cmath>

#include "core/names.hpp"
#include "gl/device.hpp"
#include "image/png.hpp"
#include "mesh/gltf.hpp"
#include "render/renderer.hpp"
#include "scene/model_scene.hpp"
#include "scene/scene_file.hpp"
#include "scene/validate.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr Extent kDefaultSize{1280, 720};

/// Finds out before the picture is rendered, and creates nothing.
void checkWritable(const fs::path& file) {
  const SourceLocation where{file.string()};
  if (!lowerCase(file.string()).ends_with(".png")) failAt(where, "the output must end in .png");
  std::error_code error;
  if (fs::is_directory(file, error)) failAt(where, "cannot write: it is a folder");
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(folder, error)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || access(folder.c_str(), W_OK) != 0) {
    failAt(where, "cannot write: {} is not a writable folder", folder.string());
  }
}

}  // namespace

void runRenderJob(const RenderJob& job, const std::function<void(const std::string&)>& onWritten) {
  checkFps(job.fps);
  const FrameRange frames = job.frames.value_or(FrameRange{});
  const auto timeOf = [&](int frame) { return job.frames ? frame / job.fps : job.time; };
  const auto fileOf = [&](int frame) {
    return job.frames ? FramePattern(job.output).nameOf(frame) : job.output;
  };

  const Scene scene = mesh::isGltfPath(job.scene)
                          ? loadModelScene(job.scene, job.size.value_or(kDefaultSize))
                          : loadScene(job.scene);
  const Extent size = job.size.value_or(scene.render.size.value_or(kDefaultSize));
  for (const int end : {frames.first, frames.last}) validate(scene, timeOf(end));
  checkWritable(fileOf(frames.first));

  gl::Device device(job.device);
  Renderer renderer(device, {.math = job.math});
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    writePng(fileOf(frame),
             renderer.render(scene, {.size = size, .time = timeOf(frame), .fps = job.fps}).color);
    onWritten(fileOf(frame));
  }
}

}  // namespace farfield
