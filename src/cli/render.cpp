#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/help.hpp"
#include "core/error.hpp"
#include "core/progress.hpp"
#include "render/render_job.hpp"

namespace farfield::cli {
namespace {

struct RenderFlags {
  RenderJob job;
  std::optional<std::string> size;
  std::optional<std::string> frames;
  std::string device;
};

int render(const RenderFlags& flags) {
  RenderJob job = flags.job;
  if (flags.size) job.size = parseExtent(*flags.size);
  if (flags.frames) job.frames = parseFrameRange(*flags.frames);
  job.device = gl::DeviceChoice::parse(flags.device);
  ProgressBar history("history");
  ProgressBar frames("frames");
  const auto onWritten = [&](const std::string& file) {
    frames.erase();
    fmt::print("wrote {}\n", file);
    std::fflush(stdout);
  };
  runRenderJob(job, {.onWritten = onWritten,
                     .onReplay = std::bind_front(&ProgressBar::update, &history),
                     .onFrame = std::bind_front(&ProgressBar::update, &frames)});
  return kExitSuccess;
}

}  // namespace

void addRenderCommand(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<RenderFlags>();
  CLI::App* command =
      app.add_subcommand("render", "Render a scene or a model to a picture or a clip");
  addSceneFlags(*command, flags->job.scene, flags->job.camera);
  command
      ->add_option("-o,--output", flags->job.output,
                   "A .png, .exr, .mp4 or .gif, or a pattern like clip/%04d.png")
      ->type_name("FILE")
      ->required();
  command->add_option("--size", flags->size, "By default the scene's, else 1280x720")
      ->type_name("WxH");
  CLI::Option* time =
      command->add_option("--time", flags->job.time, "The moment to show")->type_name("SECONDS");
  CLI::Option* frames =
      command->add_option("--frames", flags->frames, "Inclusive; frame N is at N / fps")
          ->type_name("A..B")
          ->excludes(time);
  command->add_option("--fps", flags->job.fps, "Frames a second; by default the scene's, else 30")
      ->type_name("N");
  command->add_flag("--resume", flags->job.resume, "Keep the frames that are already there")
      ->needs(frames);
  command
      ->add_option("--piece", flags->job.renderer.pieceSize,
                   "The most that the GPU is given at once")
      ->type_name("PIXELS")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()))
      ->capture_default_str();
  addMathFlag(*command, flags->job.renderer.math, "Only exact gives the same bits on every driver");
  addDeviceFlag(*command, flags->device);
  command->footer(
      examples({"render ring.toml -o ring.png --size 1920x1080 --time 2.5",
                "render ring.toml --frames 0..119 -o 'clip/%04d.png'",
                "render ring.toml --frames 0..119 -o ring.mp4", "render fox.glb -o fox.png"},
               "clips"));
  command->callback([&action, flags] { action = [flags] { return render(*flags); }; });
}

}  // namespace farfield::cli
