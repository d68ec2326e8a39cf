#include <fmt/format.h>

#include "core/error.hpp"
#include "golden/reports.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

/// Text that stays text, on one line, even in a table's cell.
std::string escaped(std::string_view text) {
  std::string markdown;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*[]|~$@#").find(c) != std::string_view::npos) markdown += '\\';
    // An underscore inside a word is never emphasis, and most probes have one in their name.
    if (c == '_' && (markdown.empty() || std::isalnum(markdown.back() & 0xff) == 0)) {
      markdown += '\\';
    }
    if (c == '\n') {
      markdown += "<br>";
    } else if (c == '<' || c == '>' || c == '&') {
      markdown += fmt::format("&#{};", int{c});
    } else {
      markdown += c;
    }
  }
  return markdown;
}

std::string row(std::string_view name, std::string_view status, std::string_view details) {
  return fmt::format("| {} | {} | {} |\n", escaped(name), status, escaped(details));
}

}  // namespace

std::string markdownReport(const Results& results) {
  std::string text =
      fmt::format("## {} {}: {}\n", results.exitStatus() == kExitSuccess ? "✅" : "❌",
                  escaped(results.title), results.tally());
  for (const Problem& problem : results.problems) {
    text += fmt::format("\n**Problem:** {}\n", escaped(problem.message));
  }

  std::string rows;
  for (const ProbeResult& probe : results.probes) {
    if (!probe.error.empty()) rows += row(probe.name, "error", probe.error);
    for (const PictureResult& picture : probe.pictures) {
      if (!picture.needsAttention()) continue;
      rows += row(picture.name, nameOf(picture.status),
                  fmt::format("{}", fmt::join(picture.findings(), "\n")));
    }
  }
  if (!rows.empty()) text += "\n| Picture | Status | Details |\n|---|---|---|\n" + rows;

  for (const std::string& driver : results.drivers()) {
    text += fmt::format("\nDriver: {}\n", escaped(driver));
  }
  if (!results.commands.empty()) text += "\nNext, one of:\n\n";
  for (const std::string& command : results.commands) {
    text += fmt::format("    {}\n", fmt::join(split(printable(command), '\n'), "\n    "));
  }
  return text;
}

}  // namespace farfield::golden
