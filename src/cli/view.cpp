#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/help.hpp"
#include "core/error.hpp"
#include "viewer/viewer.hpp"

namespace farfield::cli {
namespace {

struct ViewFlags {
  viewer::ViewerOptions options;
  std::optional<std::string> size;
  std::optional<std::string> vsync;
  std::string device;
  int frames = 240;

  viewer::ViewerOptions parsed() const {
    viewer::ViewerOptions all = options;
    if (size) all.size = parseExtent(*size);
    if (vsync)
      all.vsync = *vsync == "on" ? Vsync::On : *vsync == "off" ? Vsync::Off : Vsync::Adaptive;
    if (!device.empty()) all.device = gl::DeviceChoice::parse(device);
    return all;
  }
};

void addWindowFlags(CLI::App& command, ViewFlags& flags) {
  command.add_option("--size", flags.size, "Of the window, in pixels")->type_name("WxH");
  command.add_option("--vsync", flags.vsync, "When frames reach the display")
      ->transform(CLI::IsMember({"on", "adaptive", "off"}, CLI::ignore_case))
      ->type_name("on|adaptive|off");
}

int view(const ViewFlags& flags) {
  viewer::runViewer(flags.parsed());
  return kExitSuccess;
}

int presentStats(const ViewFlags& flags) {
  const viewer::ViewerOptions options = flags.parsed();
  viewer::runPresentStats(options.size.value_or(Extent{640, 360}),
                          options.vsync.value_or(Vsync::On), flags.frames);
  return kExitSuccess;
}

}  // namespace

void addViewCommands(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<ViewFlags>();
  viewer::ViewerOptions& options = flags->options;
  const CLI::Range count(1, 100'000'000);

  CLI::App* command = app.add_subcommand("view", "Fly through a scene or a model, and edit it");
  addSceneFlags(*command, options.file, options.camera);
  addWindowFlags(*command, *flags);
  command->add_option("--time", options.time, "The moment to start at")->type_name("SECONDS");
  command->add_flag("--play", options.play, "Start with time running");
  command->add_option("--quit-after", options.quitAfter, "Draw this many frames, and exit")
      ->type_name("FRAMES")
      ->check(count);
  command->add_option("--out", options.out, "For screenshots; by default the scene's folder")
      ->type_name("DIR");
  command->add_option("--trace", options.trace, "Time the passes, and write a trace on exit")
      ->type_name("FILE.json");
  addMathFlag(*command, options.math, "Screenshots are always exact");
  command->add_option("--device", flags->device, "By default the display's own")
      ->type_name("software");
  command->footer(examples({"view ring.toml --play", "view fox.glb"}, "viewer",
                           "W A S D fly, dragging looks around, and H lists the other keys. Saving "
                           "the scene or\none of its shaders reloads it."));
  command->callback([&action, flags] { action = [flags] { return view(*flags); }; });

  command = app.add_subcommand("present_stats", "Measure how the display paces an empty window");
  command->alias("present-stats");
  addWindowFlags(*command, *flags);
  command->add_option("--frames", flags->frames, "How many")
      ->type_name("N")
      ->check(count)
      ->capture_default_str();
  command->footer(examples({"present_stats --vsync off --frames 60"}, "viewer",
                           "If this is as slow as the viewer, the scene is not to blame."));
  command->callback([&action, flags] { action = [flags] { return presentStats(*flags); }; });
}

}  // namespace farfield::cli
