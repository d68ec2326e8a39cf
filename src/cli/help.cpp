#include "cli/help.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "core/names.hpp"

namespace farfield::cli {
namespace {

constexpr std::size_t kHelpColumn = 30;

/// Leaves out CLI11's types and validators, and puts a default after the description.
class PlainHelp : public CLI::Formatter {
 public:
  PlainHelp() {
    column_width(kHelpColumn);
    label("SUBCOMMAND", "COMMAND");
    label("Positionals", "Arguments");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_positional() || option->get_expected_min() == 0) return "";
    const std::string type = option->get_type_name();
    return " " + type.substr(0, type.find(':'));
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    const std::string fallback = option->get_default_str();
    const bool isRequired = option->get_required() && !option->get_positional();
    if (fallback.empty() && !isRequired) return option->get_description();
    return fmt::format("{} [{}]", option->get_description(), isRequired ? "required" : fallback);
  }
};

}  // namespace

std::string examples(std::initializer_list<const char*> lines, const char* page,
                     const char* remark) {
  std::string text = "Examples:\n";
  for (const char* line : lines) text += fmt::format("  farfield {}\n", line);
  if (*remark != '\0') text += fmt::format("\n{}\n", remark);
  return text + fmt::format("\nMore in docs/{}.md, in the checkout or in share/farfield.", page);
}

void finishHelp(CLI::App& app) {
  app.formatter(std::make_shared<PlainHelp>());
  app.set_version_flag("--version", "farfield " FARFIELD_VERSION, "Print the version and exit");
  for (CLI::App* command : app.get_subcommands({})) {
    if (!command->get_group().empty()) command->group("Commands");
    finishHelp(*command);
  }
}

std::string explainMistake(const CLI::App& app, const std::string& cause) {
  const CLI::App* command = &app;
  std::string words = app.get_name();
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    words += " " + command->get_name();
  }
  const std::string advice = fmt::format("See '{} --help'.\n", words);

  // CLI11 reports what is missing before the misspelt word that caused it.
  const std::vector<std::string> extras = command->remaining();
  if (extras.empty() || extras[0] == "help") {
    return command->get_require_subcommand_min() > 0 ? app.help()
                                                     : fmt::format("error: {}\n{}", cause, advice);
  }
  const std::string word = extras[0].substr(0, extras[0].find('='));
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  } else {
    for (const CLI::App* each : command->get_subcommands({})) {
      if (!each->get_group().empty()) known.push_back(each->get_name());
    }
  }
  return fmt::format("error: {} does not take '{}'{}\n{}", words, word, didYouMean(word, known),
                     advice);
}

}  // namespace farfield::cli
