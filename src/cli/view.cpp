#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "viewer/viewer.hpp"

namespace farfield::cli {
namespace {

struct ViewFlags {
  viewer::ViewerOptions options;
  std::optional<std::string> size;
  std::optional<std::string> vsync;
  std::string math = "exact";
  std::string device;
  int frames = 240;

  viewer::ViewerOptions parsed() const {
    viewer::ViewerOptions all = options;
    if (size) all.size = parseExtent(*size);
    if (vsync)
      all.vsync = *vsync == "on" ? Vsync::On : *vsync == "off" ? Vsync::Off : Vsync::Adaptive;
    all.math = math == "exact" ? Math::Exact : Math::Native;
    if (!device.empty()) all.device = gl::DeviceChoice::parse(device);
    return all;
  }
};

void addWindowFlags(CLI::App& command, ViewFlags& flags) {
  command.add_option("--size", flags.size, "Of the window, in pixels")->type_name("WxH");
  command.add_option("--vsync", flags.vsync, "When frames reach the display")
      ->transform(CLI::IsMember({"on", "adaptive", "off"}, CLI::ignore_case));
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
  command->add_option("SCENE", options.file, "A .toml scene, or a .gltf or .glb model")->required();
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
  command->add_option("--math", flags->math, "Screenshots are always exact")
      ->transform(CLI::IsMember({"exact", "native"}, CLI::ignore_case))
      ->capture_default_str();
  command->add_option("--device", flags->device, "By default the display's own")
      ->type_name("software");
  command->callback([&action, flags] { action = [flags] { return view(*flags); }; });

  command = app.add_subcommand("present_stats", "Measure how the display paces an empty window");
  command->alias("present-stats");
  addWindowFlags(*command, *flags);
  command->add_option("--frames", flags->frames, "How many")->check(count)->capture_default_str();
  command->callback([&action, flags] { action = [flags] { return presentStats(*flags); }; });
}

}  // namespace farfield::cli
