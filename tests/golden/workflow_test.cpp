#include <sys/resource.h>

#include <csignal>

#include "golden/project.hpp"
#include "golden/store.hpp"
#include "image/png.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using GoldenCheck = Project;
using GoldenUpdate = Project;
using GoldenRelations = Project;

TEST_F(GoldenCheck, ExplainsAMismatchAndLeavesTheGoldensAlone) {
  bless("a");
  bless("b");
  const std::string before = goldenState();
  EXPECT_THAT(shell("farfield golden check"), ends(0, "2 match"));
  probe("b", "spot 7");
  EXPECT_THAT(run("check"),
              ends(1, "1 matches, 1 changed", "b: changed", "6 of 144 pixels differ",
                   "largest difference 7/255", "(3, 2) to (5, 3)", "first changed pass: shade",
                   "golden-out/diff/b.png", "farfield golden update --probes probes b\n"));
  EXPECT_EQ(readPng(folder / "golden-out/b.png").at(4, 2), (Rgba8{40, 20, 7}));
  EXPECT_EQ(goldenState(), before);

  probe("b");
  EXPECT_THAT(run("check"), ends(0));
  EXPECT_FALSE(has("golden-out/diff/b.png"));
}

TEST_F(GoldenCheck, NamesEachBadGolden) {
  for (const char* name : {"missing", "resized", "torn", "gone"}) bless(name);
  bless("multi", "shots one two");
  shell("rm golden/missing.png probes/gone_probe; truncate -s 60 golden/torn.png");
  probe("resized", "size 8x8");
  probe("multi", "shots one");
  EXPECT_THAT(run("check"),
              ends(1, "missing: missing", "expected 16x9, got 8x8", "golden/torn.png: bad PNG",
                   "gone: orphaned", "multi.two: orphaned"));
  EXPECT_THAT(run("audit"), ends(1, "missing  (no golden)", "(orphaned"));
  EXPECT_THAT(run("list"), ends(0, "multi.one.png multi.two.png", "4 probes"));
  EXPECT_THAT(run("update --prune"), ends(0));
  EXPECT_THAT(run("check"), ends(0, "4 match"));
  EXPECT_THAT(run("audit"), ends(0));
}

TEST_F(GoldenCheck, FiltersByNameOrGlobAndRejectsOneThatMatchesNothing) {
  for (const char* name : {"hill", "hill_far", "bulb"}) bless(name);
  folder.write("golden/stray.png", read("golden/bulb.png"));
  EXPECT_THAT(run("check hill"), ends(0, "1 matches"));
  EXPECT_THAT(run("check 'hill*' hill"), ends(0, "2 match"));
  EXPECT_THAT(run("check hill blub"), ends(2, "no probe matches 'blub'; did you mean 'bulb'?"));
  EXPECT_THAT(shell("mkdir none; farfield golden check --probes none"), ends(2, "no probes"));
  for (const char* flag : {"--shard 0/2", "--shard 3/2", "--shard 1", "-j 0", "--device gpu"}) {
    EXPECT_THAT(run(std::string("check ") + flag), ends(2)) << flag;
  }
}

TEST_F(GoldenCheck, RefusesToWriteAmongTheGoldens) {
  bless("a");
  shell("ln -s golden link; cp -r golden diff");
  const std::string before = goldenState();
  for (const char* flags :
       {"--out golden", "--out golden/", "--out link/new", "--out . --golden-dir diff"}) {
    EXPECT_THAT(run(std::string("check ") + flags), ends(2, "choose another --out")) << flags;
  }
  EXPECT_EQ(goldenState(), before);
  EXPECT_THAT(run("check --out . --golden-dir golden/"), ends(0));
}

TEST_F(GoldenCheck, ACrashOrHangSpoilsOnlyItsProbe) {
  for (const char* name : {"a", "b", "c", "d"}) bless(name);
  probe("a", "say last words\ncrash");
  probe("b", "hang");
  probe("c", "name other");
  EXPECT_THAT(run("check b --timeout 0.1"), ends(2, "b: error", "time limit of 0.1 s"));
  EXPECT_THAT(run("check a c d -j 2"), ends(2, "crashed: Aborted", "| last words",
                                            "calls itself 'other'", "1 matches, 2 errors"));
  EXPECT_FALSE(has("golden-out/a.png"));
}

TEST_F(GoldenCheck, AnyProgramThatWritesItsPictureIsAProbe) {
  bless("a");
  folder.write("probes/script_probe", "#!/bin/sh\ncp golden/a.png \"$4/script.png\"\n");
  EXPECT_THAT(run("update script"), ends(2, "Permission denied"));
  shell("chmod +x probes/script_probe");
  EXPECT_THAT(run("update script"), ends(0, "1 added"));
  folder.write("probes/script_probe", "#!/bin/sh\n");
  shell("chmod +x probes/script_probe");
  EXPECT_THAT(run("check script"), ends(2, "wrote no script.png"));
}

TEST_F(GoldenCheck, AnInexactDriverIsNotARegression) {
  bless("a");
  const std::string before = goldenState();
  probe("a", "spot 1\ninexact");
  for (const char* verb : {"check", "update"}) {
    const Outcome outcome = run(verb);
    EXPECT_THAT(outcome, ends(2, "fails the conformance test", "farfield doctor"));
    EXPECT_THAT(outcome.text, Not(HasSubstr("pixels differ")));
  }
  EXPECT_EQ(goldenState(), before);
}

TEST_F(GoldenCheck, PixelsDecideAndAStaleRecordIsOnlyReported) {
  bless("a");
  const std::string stamp = "stat -c '%i %y' golden/a.png";
  const std::string before = shell(stamp).text;
  probe("a", "march 1");
  for (const char* damage : {"true", "rm golden/a.record", "echo junk > golden/a.record"}) {
    shell(damage);
    EXPECT_THAT(run("check"), ends(0, "stale record", "golden update")) << damage;
    EXPECT_THAT(run("update"), ends(0, "refreshed golden/a.record"));
    EXPECT_THAT(run("check").text, Not(HasSubstr("stale")));
  }
  EXPECT_EQ(shell(stamp).text, before);
}

TEST_F(GoldenCheck, DumpsEveryPass) {
  bless("a");
  EXPECT_THAT(run("check --dump-passes"), ends(0, "golden-out/passes/a"));
  EXPECT_THAT(shell("probes/a_probe --dump-passes --golden-dir golden --out golden-out"), ends(0));
  EXPECT_EQ(shell("ls golden-out/passes/a").text,
            "01-march-output.png\n02-shade-output.png\n03-tone map-output.png\n");
}

TEST_F(GoldenCheck, LimitsTheSizeOfTheStore) {
  bless("a");
  shell("truncate -s 16000000 golden/ballast");
  EXPECT_THAT(run("check"), ends(1, "must stay under 16 MB"));
  EXPECT_THAT(run("audit"), ends(1, "too big"));
  EXPECT_THAT(run("check --max-store 17"), ends(0));
}

TEST_F(GoldenCheck, TheSuggestedCommandWorksWhateverTheNames) {
  probe("-it's $HOME; é");
  const Outcome failed = shell("farfield golden check --probes probes --golden-dir 'my goldens'");
  EXPECT_THAT(failed, ends(1));
  const std::string last = golden::split(failed.text, '\n').back();
  EXPECT_THAT(shell(last.substr(last.find("farfield"))), ends(0, "1 added"));
  EXPECT_TRUE(has("my goldens/-it's $HOME; é.png"));
}

TEST_F(GoldenCheck, AProbeRunsByItself) {
  probe("a");
  probe("b", "same a");
  const std::string command = "probes/b_probe --probes probes --golden-dir g --out o";
  EXPECT_THAT(shell(command), ends(1, "b_probe --update"));
  EXPECT_TRUE(has("o/b.png") && has("o/b.report.html") && !has("g"));
  EXPECT_THAT(shell("CI=true " + command + " --update"), ends(2, "--allow-ci"));
  EXPECT_THAT(shell(command + " --update"), ends(0));
  EXPECT_THAT(shell(command), ends(0));
  probe("a", "spot 1");
  EXPECT_THAT(shell(command), ends(1, "must be the same as a"));
  EXPECT_THAT(shell(command + " --bogus"), ends(2, "--bogus"));
}

TEST_F(GoldenUpdate, RewritesOnlyWhatChanged) {
  bless("a");
  bless("b", "shots one two");
  // The same pixels in other bytes.
  shell("echo trailer >> golden/a.png");
  const std::string before = goldenState();
  EXPECT_THAT(run("update"), ends(0, "3 match"));
  EXPECT_EQ(goldenState(), before);

  probe("b", "shots one two\nspot 5");
  EXPECT_THAT(run("update"), ends(0, "1 matches, 2 updated"));
  EXPECT_EQ(readPng(folder / "golden/b.two.png").at(3, 3).b, 6);
  EXPECT_TRUE(read("golden/a.png").ends_with("trailer\n"));
}

TEST_F(GoldenUpdate, RefusesABadPictureUnlessTheProbeAllowsIt) {
  const std::map<std::string, std::string> reasons = {
      {"flat", "one flat colour"},
      {"nan", "pass march wrote NaN to output at (1, 0)"},
      {"vary", "not repeatable"}};
  for (const auto& [flaw, reason] : reasons) {
    probe(flaw, flaw);
    EXPECT_THAT(run("update " + flaw), ends(1, "refused", reason));
    EXPECT_FALSE(has("golden/" + flaw + ".png"));
    bless(flaw, fmt::format("{0}\nallow {0}", flaw));
  }
}

TEST_F(GoldenUpdate, RefusesUnderCi) {
  probe("a");
  for (const std::string verb : {"update", "review --yes"}) {
    EXPECT_THAT(shell("CI=true farfield golden " + verb + " --probes probes"), ends(2, "CI=true"));
  }
  EXPECT_FALSE(has("golden"));
  EXPECT_THAT(shell("CI=true farfield golden update --probes probes --allow-ci"), ends(0));
  EXPECT_THAT(shell("CI=false farfield golden update --probes probes"), ends(0));
}

TEST_F(GoldenUpdate, RemovesOrphansOnlyWhenAskedAndNeverThoseOfAFailedProbe) {
  bless("a", "shots one two");
  bless("old");
  shell("rm probes/old_probe; echo notes > golden/README.md");
  EXPECT_THAT(run("update"), ends(1, "old: orphaned", "--prune"));
  EXPECT_THAT(run("update a --prune"), ends(0));
  EXPECT_TRUE(has("golden/old.png"));
  probe("a", "crash");
  EXPECT_THAT(run("update --prune"), ends(2, "1 removed"));
  EXPECT_EQ(shell("LC_ALL=C ls golden").text,
            "README.md\na.one.png\na.one.record\na.two.png\na.two.record\n");
}

TEST_F(GoldenUpdate, KilledInMidWriteItLeavesTheGoldenWhole) {
  bless("a");
  const std::string before = read("golden/a.png");
  probe("a", "size 640x480");
  EXPECT_THAT(run("check"), ends(1));
  const auto writeUntilKilled = [&] {
    const rlimit halfTheFile{read("golden-out/a.png").size() / 2, RLIM_INFINITY};
    setrlimit(RLIMIT_FSIZE, &halfTheFile);
    golden::Store(folder / "golden").copyFrom(golden::Store(folder / "golden-out"), "a");
  };
  EXPECT_EXIT(writeUntilKilled(), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(read("golden/a.png"), before);
  EXPECT_THAT(run("update"), ends(0, "update: 1 updated\n"));
}

TEST_F(GoldenRelations, HoldOrFailAlikeUnderAnyFilterOrShard) {
  probe("far", "same near\ndifferent other");
  probe("near");
  probe("other", "spot 1");
  EXPECT_THAT(run("update far"), ends(0, "1 added"));
  EXPECT_THAT(run("update"), ends(0));
  probe("near", "spot 2");
  for (const char* choice : {"", "far", "--shard 1/3", "-j 1"}) {
    EXPECT_THAT(run(std::string("check ") + choice), ends(1, "far: broken", "same as near"));
  }
  probe("far", "same near\nspot 2");
  EXPECT_THAT(run("update"), ends(0, "2 updated"));
}

TEST_F(GoldenRelations, CannotBeBlessedWhenBroken) {
  bless("a");
  const std::string before = goldenState();
  const std::map<std::string, std::string> reasons = {
      {"same a\nspot 1", "must be the same as a, but 6 of 144"},
      {"different a", "must differ from a"},
      {"depth 0.25", "false expectation: the corner is that deep"}};
  for (const auto& [orders, reason] : reasons) {
    probe("b", orders);
    EXPECT_THAT(run("update"), ends(1, reason));
    EXPECT_THAT(run("review --yes"), ends(1, "cannot be accepted"));
  }
  EXPECT_EQ(goldenState(), before);
  bless("b", "depth 0.5");
}

TEST_F(GoldenRelations, PairShotsByNameAndRejectWhatNamesNothing) {
  probe("base", "shots one two");
  bless("twin", "shots one two\nsame base");
  bless("second", "spot 1\nsame base.two\ndifferent base.one");
  const std::map<std::string, std::string> errors = {{"same bsae", "did you mean 'base'?"},
                                                     {"same base", "not one picture"},
                                                     {"same x", "with itself"},
                                                     {"shots a a", "two shots are called 'a'"},
                                                     {"shots ../a", "cannot be a name"}};
  for (const auto& [orders, error] : errors) {
    probe("x", orders);
    EXPECT_THAT(run("update x"), ends(2, error));
  }
}

TEST_F(GoldenRelations, MayBeMutual) {
  probe("a", "same b");
  probe("b", "same a");
  EXPECT_THAT(run("update -j 2"), ends(0, "2 added"));
}

}  // namespace
}  // namespace farfield::test
