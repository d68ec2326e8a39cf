#include "golden/project.hpp"
#include "golden/results.hpp"
#include "image/png.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using GoldenReports = Project;
using GoldenReview = Project;

constexpr const char* kMarkup = "<img src=x onerror=alert(1)>|&\"";

TEST_F(GoldenReports, ShardsCoverEveryProbeOnceAndMergeIntoOneReport) {
  for (const char* name : {"a", "b", "c", "d"}) probe(name);
  run("update");
  probe("b", "spot 9");
  folder.write("golden/stray.png", read("golden/a.png"));
  for (const int shard : {1, 2, 3}) run(fmt::format("check --shard {0}/3 --out parts/{0}", shard));
  EXPECT_THAT(run("merge parts --out all"),
              ends(1, "3 match, 1 changed, 1 orphaned", "--from all"));

  const golden::Results merged = golden::readResults(folder / "all/results.json");
  ASSERT_EQ(merged.probes.size(), 5U);
  const golden::PictureResult& changed = merged.probes[1].pictures.at(0);
  EXPECT_EQ(changed.firstChangedPass, "shade");
  EXPECT_EQ(changed.difference->box, (PixelBox{3, 2, 5, 3}));
  EXPECT_TRUE(has("all/diff/b.png"));

  shell("rm -r parts/2");
  EXPECT_THAT(run("merge parts --out all"), ends(2, "shard 2/3 is missing", "b: error"));
  EXPECT_THAT(read("all/summary.md"), HasSubstr("shard 2/3 is missing"));
  EXPECT_THAT(read("all/junit.xml"), HasSubstr("shard 2/3 is missing"));
  run("check --shard 2/2 --out parts/2");
  EXPECT_THAT(run("merge parts --out all"), ends(2, "different runs"));
  run("check --shard 1/3 --out parts/2");
  EXPECT_THAT(run("merge parts --out all"), ends(2, "shard 1/3 is in both"));
  EXPECT_THAT(run("merge nowhere"), ends(2, "no results"));
}

TEST_F(GoldenReports, ShardsMayShareAFolderAndBeEmpty) {
  bless("a");
  EXPECT_THAT(run("check --shard 1/2"), ends(0));
  EXPECT_THAT(run("merge golden-out"), ends(2, "shard 2/2 is missing"));
  EXPECT_THAT(run("check --shard 2/2"), ends(0, "no pictures"));
  EXPECT_THAT(run("merge golden-out"), ends(0, "1 matches"));
}

TEST_F(GoldenReports, DamagedOrNewerResultsAreNamed) {
  probe("a");
  run("check");
  for (const char* edit :
       {"s/\"format\": 1/\"format\": 2/", "s/\"name\": \"a\"/\"name\": \"..\\/a\"/", "$d",
        "s/\"missing\"/\"lost\"/"}) {
    shell(fmt::format("rm -rf bad; cp -r golden-out bad; sed -i '{}' bad/results.json", edit));
    EXPECT_THAT(run("review --yes --from bad"), ends(2, "bad/results.json: cannot use")) << edit;
  }
}

TEST_F(GoldenReports, UsersTextStaysText) {
  bless("fine");
  probe(kMarkup);
  probe("noisy", "say \x1b[31m\xff]]>\nthrow a|b <i>");
  EXPECT_THAT(run("check").text, Not(HasSubstr("\x1b")));
  const auto xpath = [&](const std::string& path) {
    return shell("xmllint --xpath '" + path + "' golden-out/junit.xml").text;
  };
  EXPECT_EQ(xpath("string(//testcase[failure]/@name)"), std::string(kMarkup) + "\n");
  EXPECT_EQ(xpath("string(//error/@message)"), "a|b <i>\n");
  EXPECT_EQ(xpath("concat(/*/@tests, /*/@failures, /*/@errors, count(//testcase))"), "3113\n");
  EXPECT_THAT(read("golden-out/summary.md"), HasSubstr("| noisy | error | a\\|b &#60;i&#62; |\n"));
}

TEST_F(GoldenReports, ComparesWithAGitRevision) {
  for (const char* name : {"kept", "changed", "dropped"}) bless(name);
  ASSERT_THAT(shell("git init -q && git add golden && git -c user.name=t -c user.email=t@invalid "
                    "-c commit.gpgsign=false commit -qm goldens"),
              ends(0));
  EXPECT_THAT(run("compare HEAD"), ends(0, "3 match"));
  bless("changed", "spot 4");
  bless("new");
  shell("rm golden/dropped.*");
  const std::string before = goldenState();
  EXPECT_THAT(run("compare HEAD"), ends(1, "1 matches, 1 updated, 1 added, 1 removed",
                                        "largest difference 4/255", "first changed pass: shade"));
  EXPECT_THAT(run("compare HEAD kept"), ends(0));
  EXPECT_THAT(run("compare nonsense"), ends(2, "cannot find the revision 'nonsense'"));
  EXPECT_EQ(goldenState(), before);
}

TEST_F(GoldenReports, ThePageWorksInChromium) {
  bless("a fine one");
  bless("changed", "sheer 250");
  probe("changed", "sheer 250\nspot 7");
  probe(kMarkup, "throw </script><b>bold</b>");
  probe("new");
  run("check");
  // Alone in its folder, the page can lean on no other file.
  folder.write("page/report.html", read("golden-out/report.html") + "<script>" +
                                       readText(sourceDirectory() / "tests/golden/drive_page.js") +
                                       "</script>");
  // In a locale without UTF-8, Chromium crashes on the accent in the folder's name.
  const std::string page =
      shell(
          "LC_ALL=C.UTF-8 "
          "chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
          "--disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' "
          "--user-data-dir=profile --window-size=1280,800 --virtual-time-budget=60000 "
          "--dump-dom page/report.html")
          .text;
  const std::size_t start = page.find("<pre id=\"observed\">");
  ASSERT_NE(start, std::string::npos) << page.substr(0, 2000);
  EXPECT_EQ(page.substr(start, page.find("</pre>", start) - start), R"(<pre id="observed">
list: error changed missing match
injected elements: 0
after j: changed
panes: expected actual difference
largest: (3, 2)    expected 30 20 0 5    actual 30 20 7 5    change 0 0 +7 0
one left: (2, 2)    expected 20 20 0 5    actual 20 20 0 5
difference at the centre: 255,255,0
pointer: (5, 3)
zoom: 5600% 11200%
swipe: expected|actual at 0.45
blink: expected actual expected
marked: farfield golden review --probes probes --from golden-out --yes -- changed
after ArrowDown: new, with actual
filtered: a fine one
)");
}

TEST_F(GoldenReview, AcceptsAndRejectsOneByOne) {
  for (const char* name : {"a", "b", "c", "d"}) {
    bless(name);
    probe(name, "spot 3");
  }
  EXPECT_THAT(shell("printf 'a\\nwhat\\nr\\nyes\\nq\\n' | farfield golden review --probes probes"),
              ends(1, "2 changed, 2 updated"));
  EXPECT_THAT(run("check a c"), ends(0));
  EXPECT_THAT(run("review"), ends(1, "Review: 2 changed"));
  EXPECT_THAT(shell("echo A | farfield golden review --probes probes"), ends(0, "2 updated"));
  EXPECT_THAT(run("review"), ends(0, "Nothing to review"));
}

TEST_F(GoldenReview, ShowsThePicturesOnATerminal) {
  bless("a");
  probe("a", "spot 7");
  // Each cell is two pixels, one above the other: here (3, 2) and (3, 3), before and after.
  EXPECT_THAT(shell("echo q | env -u NO_COLOR SHELL=/bin/sh script --quiet --return --command "
                    "'stty cols 120; farfield golden review' /dev/null"),
              ends(1, "[38;2;30;20;0;48;2;30;30;0m", "[38;2;30;20;7;48;2;30;30;7m"));
}

TEST_F(GoldenReview, TakesChangesFromDownloadedOutputWithNoProbes) {
  bless("a", "shots one two");
  bless("old");
  probe("a", "shots one two\nspot 3");
  probe("flaky", "vary");
  shell("rm probes/old_probe");
  for (const int shard : {1, 2}) run(fmt::format("check --shard {0}/2 --out ci/{0}", shard));
  shell("mv ci download; rm probes/*");

  EXPECT_THAT(run("review --from download --yes a.two"), ends(0, "1 updated"));
  EXPECT_THAT(run("review --out download --yes"),
              ends(1, "1 orphaned, 1 refused, 1 updated", "not repeatable"));
  EXPECT_THAT(run("review --from download --yes --prune old"), ends(0, "1 removed"));
  probe("a", "shots one two\nspot 3");
  const Outcome checked = run("check");
  EXPECT_THAT(checked, ends(0, "2 match"));
  EXPECT_THAT(checked.text, Not(HasSubstr("stale")));
}

TEST_F(GoldenReview, RefusesAPictureThatTheRunDidNotMake) {
  probe("a");
  run("check");
  writePng(folder / "golden-out/a.png", Image({16, 9}));
  EXPECT_THAT(run("review --yes --from golden-out"), ends(2, "not the picture that the run made"));
  EXPECT_THAT(run("review --from probes"), ends(2, "no results.json"));
  EXPECT_FALSE(has("golden"));
}

}  // namespace
}  // namespace farfield::test
