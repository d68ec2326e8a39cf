#include "golden/project.hpp"

namespace farfield::test {
namespace {

using Mutation = Project;

TEST_F(Mutation, ChangesEachConstantOperatorAndComparisonAndNothingElse) {
  folder.write("a.glsl", R"(#version 450
layout(local_size_x = 8) in;  // 1 + 2
/* 3 *
   4 */ float table[5];
bool f(vec3 p) { return p.x * 2e-1 < table[0]; }
#define MASK 0xffu
)");
  EXPECT_EQ(shell("list_mutants 1 a.glsl | cut -f 2,4 | LC_ALL=C sort").text,
            "5\tbool f(vec3 p) { return p.x * 0.15 < table[0]; }\n"
            "5\tbool f(vec3 p) { return p.x * 2e-1 < table[1]; }\n"
            "5\tbool f(vec3 p) { return p.x * 2e-1 >= table[0]; }\n"
            "5\tbool f(vec3 p) { return p.x / 2e-1 < table[0]; }\n"
            "6\t#define MASK 0x7fu\n");
  EXPECT_EQ(shell("list_mutants 1 a.glsl").text, shell("list_mutants 1 a.glsl").text);
  EXPECT_NE(shell("list_mutants 1 a.glsl").text, shell("list_mutants 2 a.glsl").text);
}

TEST_F(Mutation, TheOverlayReplacesOneLineOfAnEmbeddedFile) {
  probe("a");
  std::filesystem::create_symlink(programDirectory() / "../lib/libmutant_overlay.so",
                                  folder / "overlay.so");
  shell(
      "LD_PRELOAD=./overlay.so MUTANT_FILE=src/golden/page/report.html MUTANT_LINE=2 "
      "MUTANT_TEXT=changed farfield golden check --probes probes");
  EXPECT_THAT(read("golden-out/report.html"),
              testing::StartsWith("<!doctype html>\nchanged\n<meta"));
}

TEST_F(Mutation, CoverageListsTheLinesThatWereCompiledAndNoOthers) {
  folder.write("ball.glsl", R"(// A ball.
float unused(vec3 p) { return p.x; }
float field(vec3 p) { return length(p) - 1.0; }
)");
  folder.write("ball.toml", "render.view = 'depth'\n[[node]]\nfield = 'ball.glsl'\n");
  std::filesystem::create_symlink(programDirectory() / "../lib/libmutant_coverage.so",
                                  folder / "coverage.so");
  shell(
      "LD_PRELOAD=./coverage.so MUTANT_COVERAGE=lines farfield render ball.toml -o a.png --size "
      "8x8");
  EXPECT_THAT(read("lines"), testing::HasSubstr("ball.glsl\t3\n"));
  EXPECT_THAT(read("lines"), testing::Not(testing::HasSubstr("ball.glsl\t2\n")));
}

}  // namespace
}  // namespace farfield::test
