#include "mishaps/fixture.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kGolden = "farfield golden ";
/// Every way to write the golden of the probe a.
const std::string kWriters[] = {kGolden + "update a", kGolden + "review --yes a",
                                "probes/a_probe --update --golden-dir golden --out golden-out"};

/// The probe a no longer matches its golden.
class GoldenMishap : public Mishap {
 protected:
  void SetUp() override {
    bless("a");
    shell("cp -r golden old");
    probe("a", "spot 1");
    ASSERT_THAT(run("check"), ends(1));
    before = contentsOf("golden/*");
  }

  void startAgain() const {
    shell("cp old/* golden");
    ASSERT_THAT(run("check"), ends(1));
  }

  /// Once started, it waits for the file "go".
  void addSlowProbe() const {
    folder.write("probes/slow_probe", R"(#!/bin/bash
      cp old/a.png "$4/slow.png"; echo $$ > pid; mv pid started; eventually test -e go)");
    shell("chmod +x probes/slow_probe");
  }

  std::string before;
};

TEST_F(GoldenMishap, AFullDiskKeepsTheOldPictureAndItsRecord) {
  for (const std::string& writer : kWriters) {
    for (const int file : {1, 2}) {
      EXPECT_THAT(shell(fullAt(file, "/golden/") + writer),
                  ends(2, "golden/a.", "cannot write: No space left on device"));
      EXPECT_EQ(contentsOf("golden/*") + litter(), before) << writer << " at " << file;
      startAgain();
    }
  }
}

TEST_F(GoldenMishap, AFullDiskAnywhereElseIsNamed) {
  ASSERT_THAT(shell("git init -q && git add golden && git -c user.name=a -c user.email=a@b.invalid "
                    "-c commit.gpgsign=false commit -qm old && cp -r golden-out shard"),
              ends(0));
  for (const char* verb : {"check", "update", "compare HEAD", "merge shard"}) {
    EXPECT_THAT(shell(fullAt(1, "/golden-out/") + kGolden + verb), ends(2, "No space left"))
        << verb;
  }
  for (const char* verb : {"check", "update", "compare HEAD", "review --yes --from shard"}) {
    EXPECT_THAT(shell(fullAt(1, "/farfield-scratch-") + kGolden + verb), ends(2, "No space left"))
        << verb;
  }
  EXPECT_THAT(shell("farfield golden list >/dev/full"), ends(2, "cannot write to standard output"));
  EXPECT_EQ(contentsOf("golden/*") + litter(), before);
}

TEST_F(GoldenMishap, AReadOnlyFolderIsNamed) {
  shell("chmod a-w golden");
  for (const std::string& writer : kWriters) {
    EXPECT_THAT(shell(writer), ends(2, "error: golden: cannot write: Permission denied"));
  }
  EXPECT_THAT(shell(kGolden + "check"), ends(1, "a: changed"));
  shell("chmod u+w golden; cp -r golden-out shard; chmod a-w golden-out");
  for (const char* verb : {"check", "update", "merge shard"}) {
    EXPECT_THAT(shell(kGolden + verb), ends(2, "golden-out: cannot write: Permission denied"));
  }
  shell("chmod u+w golden-out; chmod a-w tmp");
  EXPECT_THAT(shell(kGolden + "update"), ends(2, "tmp: cannot write: Permission denied", "TMPDIR"));
  EXPECT_THAT(shell("TMPDIR=gone " + kGolden + "check"), ends(2, "no temporary folder", "TMPDIR"));
  EXPECT_EQ(contentsOf("golden/*") + litter(), before);
}

TEST_F(GoldenMishap, ADifferenceThatCannotBeWrittenKeepsTheOldOne) {
  folder.write("marks/d.png", "old");
  const std::string diff = "farfield diff golden/a.png golden-out/a.png -o marks/d.png";
  EXPECT_THAT(shell(fullAt(1, "/marks/") + diff), ends(2, "d.png: cannot write: No space left"));
  EXPECT_THAT(shell("(ulimit -f 0; " + diff + ")"), ends(2, "d.png: cannot write: File too large"));
  EXPECT_THAT(shell("chmod a-w marks; " + diff), ends(2, "d.png: cannot write: Permission"));
  EXPECT_EQ(read("marks/d.png") + litter(), "old");
}

TEST_F(GoldenMishap, AnInterruptInMidWriteFinishesThePictureAndItsRecord) {
  for (const std::string& writer : kWriters) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      // In a shell of its own, since one with job control stops when its child dies of Ctrl-C.
      EXPECT_THAT(shell("set +m; " + signalAt(signal, 1, "/golden/") + writer),
                  ends(128 + signal, "error: interrupted"));
      EXPECT_EQ(litter(), "");
      EXPECT_THAT(run("check"), AllOf(ends(0), Field(&Outcome::text, Not(HasSubstr("stale")))));
      startAgain();
    }
  }
}

TEST_F(GoldenMishap, CtrlCEndsTheProbesAndLeavesNoTemporaryFolder) {
  addSlowProbe();
  for (const std::string& command : {kGolden + "check", kGolden + "update slow"}) {
    const Outcome outcome = shell("rm -f started; " + command + R"( &
      eventually test -e started; ls tmp; set +m; kill -INT -$!; wait $!; echo "status $?"
      grep -s '^State:.[RSD]' /proc/$(cat started)/status || echo 'the probe has ended')");
    EXPECT_THAT(outcome, ends(0, "farfield-scratch-", "interrupted", "status 130", "has ended"));
    EXPECT_THAT(outcome.text, Not(HasSubstr("crashed")));
    EXPECT_EQ(contentsOf("golden/*") + litter(), before);
  }
}

TEST_F(GoldenMishap, CtrlCAtAQuestionChangesNothing) {
  EXPECT_THAT(shell(R"(mkfifo answers; farfield golden review <>answers >asked &
                       eventually grep -qs 'New golden' asked; set +m; kill -INT $!; wait $!)"),
              ends(130, "interrupted"));
  EXPECT_EQ(contentsOf("golden/*") + litter(), before);
}

TEST_F(GoldenMishap, AClosedPipeEndsItQuietlyAndNohupStillWorks) {
  addSlowProbe();
  const Outcome piped =
      shell("farfield golden check slow | (exec <&-; touch go); echo ${PIPESTATUS[0]}");
  EXPECT_EQ(piped.text + litter(), "141\n");
  EXPECT_THAT(shell(signalAt(SIGHUP, 1, "/golden/") + "nohup " + kWriters[0]),
              ends(0, "1 updated"));
}

TEST_F(GoldenMishap, AKillKeepsTheOldGoldenAndTheNextRunClearsUp) {
  folder.write("tmp/farfield-source/mine", "");
  folder.write("golden/.mine.tmp", "text");
  const std::string mine = litter();
  for (const std::string& writer : kWriters) {
    for (const int file : {1, 2}) {
      EXPECT_THAT(shell(signalAt(SIGKILL, file, "/golden/") + writer), ends(128 + SIGKILL));
      EXPECT_EQ(contentsOf("golden/*"), before);
      EXPECT_NE(litter(), mine);
      EXPECT_THAT(shell(kGolden + "update"), ends(0, "1 updated"));
      EXPECT_EQ(litter(), mine);
      startAgain();
    }
  }
}

TEST_F(GoldenMishap, ASecondUpdateOfAProbeIsRefusedAndOthersGoOn) {
  addSlowProbe();
  probe("b");
  EXPECT_THAT(shell(R"(cp -r golden-out earlier
    farfield golden update a slow -j 1 >first & first=$!
    eventually test -e started; cp old/* golden
    farfield golden update a b; echo "update $?"
    farfield golden update a --out elsewhere; echo "elsewhere $?"
    farfield golden review --yes --from earlier; echo "review $?"
    diff -r old golden && farfield golden update b; echo "other $?"
    farfield golden check slow 2>second &
    eventually grep -qs 'waiting for it' second; touch go
    wait $!; echo "check $?"; wait $first)"),
              ends(0, "another run is writing 'a' in golden, so this one changed nothing",
                   "update 2", "elsewhere 2", "review 2", "other 0", "check 0"));
  EXPECT_EQ(litter(), "");
}

TEST_F(GoldenMishap, RacingUpdatesLeaveAPictureWithItsOwnRecord) {
  const Outcome raced = shell(R"(set +m; for n in {1..6}; do
      mkdir $n; cp -P probes/a_probe $n; echo "spot $n" >$n/a_probe.txt
      { farfield golden update --probes $n >/dev/null 2>>errors && echo $n >>won; } &
    done; wait; grep -v 'another run is writing' errors
    for n in $(cat won); do farfield golden check --probes $n; done)");
  EXPECT_THAT(raced.text, HasSubstr("check: 1 matches"));
  EXPECT_THAT(raced.text, Not(testing::ContainsRegex("stale|error")));
  EXPECT_EQ(litter(), "");
}

}  // namespace
}  // namespace farfield::test
