#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "golden/capture.hpp"
#include "golden/commands.hpp"

namespace farfield::cli {
namespace {

using namespace golden;

struct Flags {
  Options options;
  ReviewOptions review;
  std::string from;
  /// A revision or a scene file.
  std::string subject;
  std::vector<std::string> folders;
};

void addNames(CLI::App& command, Options& options) {
  command.add_option("NAME", options.filters, "Names or globs; with none, all");
}

void addSelectionFlags(CLI::App& command, Options& options) {
  addNames(command, options);
  command
      .add_option_function<std::string>(
          "--shard", [&](const std::string& text) { options.shard = parseShard(text); },
          "Take only the Ith of N parts, from 1")
      ->type_name("I/N");
  command.add_option("-j,--jobs", options.jobs, "How many probes run at once [one a core]")
      ->type_name("N")
      ->check(CLI::Range(1, 256));
  command.add_option("--max-store", options.maxStoreMegabytes, "The goldens' size limit [16]")
      ->type_name("MB")
      ->check(CLI::Range(1e-6, 1e9));
}

void addRunFlags(CLI::App& command, Options& options) {
  addSelectionFlags(command, options);
  addRenderFlags(command, options);
  command.add_option("--timeout", options.timeLimit, "The time limit of one rendering [300]")
      ->type_name("SECONDS")
      ->check(CLI::Range(1e-3, 1e6));
}

}  // namespace

void addGoldenCommand(CLI::App& app, Action& action, const char* program) {
  static Flags flags;
  Options& options = flags.options;
  const char* script = std::getenv("FARFIELD_PROBES_SCRIPT");
  options.caller = script ? Caller::Script : Caller::Farfield;
  options.program = script ? script : program;

  CLI::App* parent = app.add_subcommand("golden", "Check, explain and regenerate golden images");
  parent->require_subcommand(1);
  parent->footer(examples({"golden update", "golden check", "golden review"}, "goldens",
                          "A probe is a scene file or a program called NAME_probe; by default they "
                          "are in probes/.\nIts picture must equal golden/NAME.png, bit for bit."));
  const auto add = [&](const char* name, const char* help, const char* example,
                       const Action& run) -> CLI::App& {
    CLI::App* command = parent->add_subcommand(name, help);
    command->footer(examples({example}, "goldens"));
    command->callback([&action, run] { action = run; });
    addFolderFlags(*command, options);
    return *command;
  };

  addRunFlags(add("check", "Render the probes and compare them with their goldens",
                  "golden check 'ring*' --shard 1/2", [&] { return check(options); }),
              options);

  CLI::App& updating = add("update", "Rewrite the goldens whose pixels changed",
                           "golden update ring --probes .", [&] {
                             options.update = true;
                             return check(options);
                           });
  addRunFlags(updating, options);
  addWriteFlags(updating, options);

  CLI::App& reviewing =
      add("review", "Accept or reject each change", "golden review --from golden-out", [&] {
        flags.review.from = flags.from;
        return review(options, flags.review);
      });
  addRunFlags(reviewing, options);
  addWriteFlags(reviewing, options);
  reviewing
      .add_option("--from", flags.from, "Take the changes from a check's output, such as CI's")
      ->type_name("DIR");
  reviewing.add_flag("-y,--yes", flags.review.acceptAll, "Accept without asking");

  addSelectionFlags(add("list", "List the probes and their goldens", "golden list",
                        [&] { return list(options); }),
                    options);
  addSelectionFlags(add("audit", "List, and fail on missing goldens, orphans or too big a store",
                        "golden audit --max-store 32", [&] { return audit(options); }),
                    options);

  add("merge", "Make one report from the output of every shard", "golden merge shards --out report",
      [&] { return merge(options, {flags.folders.begin(), flags.folders.end()}); })
      .add_option("DIR", flags.folders, "Folders with the shards' output, at any depth")
      ->required();

  CLI::App& comparing =
      add("compare", "Report how the goldens differ from those at a git revision",
          "golden compare main", [&] { return compareWithRevision(options, flags.subject); });
  comparing.add_option("REVISION", flags.subject, "A branch, tag or commit")->required();
  addNames(comparing, options);

  // How the other commands render a scene file in a process of its own.
  add("capture", "", "",
      [&] { return serveCapture([] { return loadProbe(flags.subject); }, options); })
      .group("")
      ->add_option("SCENE", flags.subject)
      ->required();
}

}  // namespace farfield::cli
