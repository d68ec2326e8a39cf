// Every text in a run's results holds markup, and an independent parser reads each report.

#include <nlohmann/json.hpp>

#include "golden/project.hpp"
#include "golden/results.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// It has no slash, so that it can also be a picture's name.
const std::string kName =
    R"(<b>&amp;"' *a* _b_ __c__ ~~d~~ `e` [f](g) ![h](i) | \| <!-- ]]> {0} %s $(x) é #)";
const std::string kMessage =
    kName + "</script></title>\n# heading\n- item\n```\n\x1b[2J\a\r\xc2\x9b";
const std::string kShownMessage = kName + "</script></title>\n# heading\n- item\n```\n?[2J????";

class GoldenMarkup : public Project {
 protected:
  void SetUp() override {
    const golden::PictureResult picture{.name = kName,
                                        .status = golden::Status::Refused,
                                        .firstChangedPass = kMessage,
                                        .notes = {kMessage},
                                        .objections = {kMessage}};
    const golden::Results results{
        .title = kMessage,
        .probes = {{.name = kName, .driver = kMessage, .log = kMessage, .pictures = {picture}},
                   {.name = kMessage, .error = kMessage, .log = kMessage}},
        .problems = {{kMessage, 1}}};
    folder.write("run/results.json", resultsToJson(results));
    merged = run("merge run --out out");
  }

  std::string xpath(const std::string& source, const std::string& path) const {
    std::string found = shell(source + " | xmllint --xpath " + golden::shellWord(path) + " -").text;
    found.pop_back();
    return found;
  }

  static void expectNoControlCodes(const std::string& text) {
    for (const char* code : {"\x1b", "\a", "\r", "\xc2\x9b"})
      EXPECT_THAT(text, Not(HasSubstr(code)));
  }

  Outcome merged;
};

TEST_F(GoldenMarkup, StaysTextInTheTerminal) {
  EXPECT_THAT(merged, ends(2, kName + ": refused", kShownMessage + ": error"));
  expectNoControlCodes(merged.text);
  expectNoControlCodes(run("review --from run").text);

  folder.write("a.toml", R"([[node]]
                            parent = "\u001b[2J\u0007")");
  EXPECT_THAT(shell("farfield render a.toml -o a.png"), ends(2, "unknown node '?[2J?'"));
}

TEST_F(GoldenMarkup, StaysTextInJunit) {
  const std::string junit = "cat out/junit.xml";
  EXPECT_EQ(xpath(junit, "string(//testcase[failure/@type = 'refused']/@name)"), kName);
  EXPECT_EQ(xpath(junit, "string(//error)"), kShownMessage);
  EXPECT_EQ(xpath(junit, "string(//system-out)"), kShownMessage);
}

TEST_F(GoldenMarkup, StaysTextInMarkdown) {
  const std::string page =
      "(echo '<page>'; cmark-gfm --unsafe -e table -e strikethrough out/summary.md | "
      "sed 's/<br>/\\n/g'; echo '</page>')";
  EXPECT_EQ(xpath(page, "string(//tr[td = 'refused']/td[1])"), kName);
  EXPECT_EQ(xpath(page, "string(//tr[td = 'error']/td[3])"), kShownMessage);
  EXPECT_THAT(xpath(page, "string(//h2)"), HasSubstr(kShownMessage));
  EXPECT_EQ(xpath(page, "concat(count(//td), count(//td/* | //h2/* | //p/*), //p/*)"),
            "61Problem:");
}

TEST_F(GoldenMarkup, StaysTextInJsonAndInThePage) {
  const auto json = nlohmann::json::parse(read("out/results.json"));
  EXPECT_EQ(json["title"], kMessage);
  EXPECT_EQ(json["probes"][0]["pictures"][0]["name"], kName);

  // A browser ends the element at the first "</script", unless it has seen "<!--".
  const std::string page = read("out/report.html");
  const std::size_t start = page.find('>', page.find("id=\"results\"")) + 1;
  EXPECT_EQ(nlohmann::json::parse(page.substr(start, page.find('<', start) - start)), json);
  EXPECT_THAT(page, Not(HasSubstr("<b>&amp;")));
}

}  // namespace
}  // namespace farfield::test
