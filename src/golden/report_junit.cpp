#include <fmt/format.h>

#include "core/error.hpp"
#include "golden/reports.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

std::string xmlEscaped(std::string_view text) {
  std::string xml;
  for (const char c : printable(text)) {
    const bool special = std::string_view("&<>\"").find(c) != std::string_view::npos;
    xml += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return xml;
}

class Suite {
 public:
  /// `exitStatus` says whether it passed, failed or could not run.
  void add(std::string_view name, double seconds, int exitStatus, std::string_view type,
           const std::string& message, std::string_view log = {}) {
    ++counts_[exitStatus];
    seconds_ += seconds;
    cases_ += fmt::format("    <testcase classname=\"golden\" name=\"{}\" time=\"{:.3f}\">\n",
                          xmlEscaped(name), seconds);
    if (exitStatus != kExitSuccess) {
      cases_ += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                            exitStatus == kExitError ? "error" : "failure", type,
                            xmlEscaped(message.substr(0, message.find('\n'))), xmlEscaped(message));
    }
    if (!log.empty()) cases_ += fmt::format("      <system-out>{}</system-out>\n", xmlEscaped(log));
    cases_ += "    </testcase>\n";
  }

  std::string xml() const {
    const std::string totals =
        fmt::format(R"(name="golden" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                    counts_[0] + counts_[1] + counts_[2], counts_[kExitDifferent],
                    counts_[kExitError], seconds_);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
        totals, cases_);
  }

 private:
  int counts_[3] = {};
  double seconds_ = 0;
  std::string cases_;
};

}  // namespace

std::string junitReport(const Results& results) {
  Suite suite;
  for (const ProbeResult& probe : results.probes) {
    std::string message = probe.error;
    for (const PictureResult& picture : probe.pictures) {
      for (const std::string& line : picture.findings()) {
        message += fmt::format("{}: {}\n", picture.name, line);
      }
    }
    const bool passed = probe.exitStatus() == kExitSuccess;
    suite.add(probe.name, probe.seconds, probe.exitStatus(), probe.status(), message,
              passed ? message + probe.log : probe.log);
  }
  for (const auto& [message, exitStatus] : results.problems) {
    suite.add("(the run)", 0, exitStatus == kExitDifferent ? kExitDifferent : kExitError, "problem",
              message);
  }
  return suite.xml();
}

}  // namespace farfield::golden
