#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "core/files.hpp"
#include "golden/process.hpp"
#include "golden/text.hpp"
#include "support/paths.hpp"

namespace farfield::test {

struct Outcome {
  int status = -1;
  std::string text;

  friend void PrintTo(const Outcome& outcome, std::ostream* stream) {
    *stream << "exit " << outcome.status << " after\n" << outcome.text;
  }
};

/// Exited with `status`, and printed each of `phrases`.
template <class... Phrases>
auto ends(int status, const Phrases&... phrases) {
  return testing::AllOf(testing::Field(&Outcome::status, status),
                        testing::Field(&Outcome::text, testing::HasSubstr(phrases))...);
}

/// A user's folder, with probes/, golden/ and golden-out/, and a shell in it.
class Project : public testing::Test {
 protected:
  /// `farfield` is on PATH, and CI is not set.
  Outcome shell(const std::string& line) const {
    const std::string script = "cd \"$0\" && PATH=$1:$PATH && exec 2>&1 && " + line;
    const golden::Ending ending =
        golden::runCommand({.words = {"bash", "-c", script, folder.path(), programDirectory()},
                            .environment = {"CI="},
                            .keptBytes = kMaxTextBytes});
    return {ending.status, ending.output + ending.accident};
  }

  Outcome run(const std::string& arguments) const {
    return shell("farfield golden " + arguments + " --probes probes");
  }

  /// Adds or changes a probe; puppet.cpp lists the orders.
  void probe(const std::string& name, const std::string& orders = "") const {
    const std::string program = "probes/" + name + "_probe";
    folder.write(program + ".txt", orders + "\n");
    std::filesystem::remove(folder / program);
    std::filesystem::create_symlink(programDirectory() / "golden_puppet", folder / program);
  }

  void bless(const std::string& name, const std::string& orders = "") const {
    probe(name, orders);
    ASSERT_THAT(run("update " + golden::shellWord(name)), ends(0));
  }

  bool has(const std::string& file) const { return std::filesystem::exists(folder / file); }
  std::string read(const std::string& file) const { return readFile(folder / file); }

  /// Changes if a file in golden/ is so much as rewritten.
  std::string goldenState() const {
    return shell("stat -c '%n %i %y' golden golden/*; cksum golden/*").text;
  }

  ScratchFolder folder;
};

}  // namespace farfield::test
