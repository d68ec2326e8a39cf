#include <CLI/CLI.hpp>

#include "core/error.hpp"
#include "golden/options.hpp"

namespace farfield::golden {

void addFolderFlags(CLI::App& app, Options& options) {
  const auto addFolder = [&](const char* flag, std::filesystem::path& folder, const char* help) {
    app.add_option_function<std::string>(
           flag, [&folder](const std::string& text) { folder = text; }, help)
        ->type_name("DIR")
        ->take_last();
  };
  addFolder("--probes", options.probes,
            "Of probe programs and scene files [probes, or those built]");
  addFolder("--golden-dir", options.goldens, "The folder of goldens [golden]");
  addFolder("--out", options.out, "Where pictures and reports go [golden-out]");
}

void addRenderFlags(CLI::App& app, Options& options) {
  app.add_option("--device", options.device, "Which device renders")->type_name("INDEX|software");
  app.add_flag("--dump-passes", options.dumpPasses, "Write every pass's output under OUT/passes");
}

void addWriteFlags(CLI::App& app, Options& options) {
  app.add_flag("--prune", options.prune, "Also remove goldens that no probe makes");
  app.add_flag("--allow-ci", options.allowCi, "Change goldens even under CI=true");
}

bool parseProbeFlags(int argc, char** argv, Options& options) {
  CLI::App app("Renders this probe and compares it with its golden, bit for bit.");
  app.set_version_flag("--version", "farfield " FARFIELD_VERSION, "Print the version and exit");
  addFolderFlags(app, options);
  addRenderFlags(app, options);
  app.add_flag("--update", options.update, "Rewrite the golden if its pixels changed");
  addWriteFlags(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return false;
  } catch (const CLI::ParseError& error) {
    fail("{}; see --help", error.what());
  }
  options.caller = Caller::Probe;
  options.program = argv[0];
  return true;
}

}  // namespace farfield::golden
