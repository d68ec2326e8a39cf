// Each limit in docs/limits.md is tried by the real command, with its memory and CPU time capped.

#include "golden/project.hpp"
#include "image/png.hpp"
#include "mesh/shapes.hpp"
#include "support/gltf_writer.hpp"
#include "support/sanitizer.hpp"

namespace farfield::test {
namespace {

/// AddressSanitizer reserves terabytes of addresses, and takes several times as long.
constexpr const char* kCaps = kHasAddressSanitizer
                                  ? "ulimit -t 100; export ASAN_OPTIONS+=:hard_rss_limit_mb=3000"
                                  : "ulimit -t 10 -d 1500000; export LP_NUM_THREADS=1";

/// `pattern` for each number from 1 to `count`: {0} is the number, and {1} the one before.
std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

class Limits : public Project {
 protected:
  Outcome render(const std::string& file, const std::string& size = "16x9") const {
    return shell(fmt::format("{}; farfield render {} --size {} -o out.png", kCaps, file, size));
  }

  Outcome renderScene(const std::string& text) const {
    folder.write("a.toml", text);
    return render("a.toml");
  }

  Outcome renderField(const std::string& before, const std::string& result = "1.0") const {
    folder.write("a.glsl", fmt::format("{}float field(vec3 p) {{ return {}; }}", before, result));
    return renderScene("[[node]]\nfield = 'a.glsl'");
  }

  Outcome renderModel(const GltfWriter& model) const {
    folder.write("a.glb", model.glb());
    return render("a.glb");
  }

  /// Takes no room on the disk.
  void growFile(const std::string& name, std::uintmax_t bytes) const {
    std::filesystem::resize_file(folder.write(name, ""), bytes);
  }
};

TEST_F(Limits, PictureSize) {
  folder.write("a.toml", "");
  EXPECT_THAT(render("a.toml", "16385x1"), ends(2, "each from 1 to 16384"));
  EXPECT_THAT(render("a.toml", "8193x8192"), ends(2, "too large", "67108864 in all"));
  folder.write("a.toml", "[render]\nsupersample = 8");
  EXPECT_THAT(render("a.toml", "2049x1"), ends(2, "a.toml:1: ", "16384 samples along a side"));

  writePng(folder / "wide.png", Image({16385, 1}));
  EXPECT_THAT(shell(fmt::format("{}; farfield diff wide.png wide.png", kCaps)),
              ends(2, "wide.png: the picture is 16385x1"));
}

TEST_F(Limits, FileSize) {
  growFile("a.toml", (64U << 20) + 1);
  EXPECT_THAT(render("a.toml"), ends(2, "a.toml: ", "the limit is 67108864"));
  growFile("a.gltf", (1U << 30) + 1);
  EXPECT_THAT(render("a.gltf"), ends(2, "a.gltf: ", "the limit is 1073741824"));
  EXPECT_THAT(renderField(std::string(1U << 20, ' ')), ends(2, "a.glsl: ", "the limit is 1048576"));
}

TEST_F(Limits, NodesAndOtherLists) {
  for (const auto& [list, most] : {std::pair("node", 100'000), std::pair("frame", 100'000),
                                   std::pair("light", 1024), std::pair("post", 256)}) {
    EXPECT_THAT(renderScene(numbered(most + 1, fmt::format("[[{}]]\n", list))),
                ends(2, "a.toml:1: ", fmt::format("the limit is {}\n", most)));
  }
}

TEST_F(Limits, AMisspeltNameAmongManyLongOnes) {
  const std::string stem(120, 'n');
  EXPECT_THAT(renderScene(numbered(99'999, "[[node]]\nname = '{0}" + stem + "'\n") +
                          "[[node]]\nparent = '7" + stem + "x'"),
              ends(2, "did you mean '7" + stem + "'"));
}

TEST_F(Limits, Nesting) {
  EXPECT_THAT(renderScene("x = " + std::string(100'000, '[')), ends(2, "a.toml:1: ", "nested"));
  EXPECT_THAT(renderScene(numbered(100'000, "a.") + "a = 1"), ends(2, "at most 1000 parts"));
  EXPECT_THAT(
      renderScene(
          "[[node]]\nname = '0'\n" +
          numbered(66, "[[node]]\nname = '{0}'\nparent = '{1}'\nfield = 'box'\nbounds = 1\n")),
      ends(2, "nested more than 64 deep"));
}

TEST_F(Limits, Coordinates) {
  for (const char* text :
       {"[[node]]\nposition = [1e308, 0, 0]", "[[frame]]\noffset = [0, 0, 1e308]",
        "[camera]\nlook_at = [0, 1e308, 0]", "[camera]\nroll.keys = [[0, 0], [1e308, 1]]"}) {
    EXPECT_THAT(renderScene(text), ends(2, "a.toml:2: ", "at most 1e+300, not 1e+308"));
  }
  EXPECT_THAT(renderScene("[camera]\nposition = [1e200, 0, 0]"),
              ends(2, "a.toml:1: ", "more than 1e154 from the point"));
  EXPECT_THAT(renderScene("[sun]\ndirection = [1e-200, 0, 0]"), ends(2, "points nowhere"));
}

TEST_F(Limits, Voxels) {
  EXPECT_THAT(renderScene("[[node]]\nterrain.resolution = 513"), ends(2, "at most 512"));
  EXPECT_THAT(renderScene(numbered(2, "[[node]]\nterrain = {{ resolution = 512, color = {} }}\n")),
              ends(2, "a.toml:", "the limit is 134217728"));
  EXPECT_THAT(renderScene(numbered(257, "[[node]]\nterrain = {{}}\n")), ends(2, "limit is 256"));
}

TEST_F(Limits, Triangles) {
  EXPECT_THAT(renderScene(numbered(9, "[[node]]\nmesh = {{ name = 'plane', detail = 200{} }}\n")),
              ends(2, "a.toml:18: ", "more than 67108864 triangles"));

  GltfWriter model;
  model.add("nodes", {{"mesh", model.mesh(mesh::plane())}});
  model.root["accessors"][0].erase("bufferView");
  model.root["accessors"][0]["count"] = 3 * ((1 << 26) + 1);
  EXPECT_THAT(renderModel(model), ends(2, "a.glb: ", "the limit is 67108864"));
  model.root["accessors"][0]["count"] = 3 << 25;
  EXPECT_THAT(renderModel(model), ends(2, "a.glb: ", "would unpack to more than"));
}

TEST_F(Limits, IncludeDepth) {
  for (int i = 0; i < 70; ++i) {
    folder.write(fmt::format("{}.glsl", i), fmt::format("#include \"{}.glsl\"\n", i + 1));
  }
  EXPECT_THAT(renderField("#include \"0.glsl\"\n"), ends(2, "includes nest more than 64 deep"));
}

TEST_F(Limits, Macros) {
  const std::string doubling = numbered(60, "#define A{0} A{1} A{1}\n");
  EXPECT_THAT(renderField("#define A0\n" + doubling, "A60 1.0"),
              ends(2, "a.glsl:62: macros expand to more than 500000 tokens"));
  EXPECT_THAT(renderField("#define D(x) x + x\n", numbered(60, "D(") + "1.0" + numbered(60, ")")),
              ends(2, "a.glsl:2: macros expand to more than 500000 tokens"));
  EXPECT_THAT(
      renderField("#define D(x) x\n", numbered(100'000, "D(") + "1.0" + numbered(100'000, ")")),
      ends(2, "a.glsl:2: macros expand to more than 500000 tokens"));
  EXPECT_THAT(renderField("#define A0 ((((((((\n" + doubling + "#if A60\n#endif\n"),
              ends(2, "a.glsl:62: macros are nested too deeply"));
  EXPECT_THAT(renderField("#if " + std::string(400'000, '(') + "\n#endif\n"),
              ends(2, "a.glsl:1: a condition may have at most 8000 characters"));
}

TEST_F(Limits, ExpressionsAndStatements) {
  const auto tooLong = ends(2, "a.glsl:1: an expression may have at most 8000 tokens");
  EXPECT_THAT(renderField("", numbered(50'000, "min(p.x, 1.) + ") + "1.0"), tooLong);
  EXPECT_THAT(renderField("", "(" + numbered(100'000, "p.x, ") + "1.0)"), tooLong);
  EXPECT_THAT(
      renderField("", numbered(90, "abs(") + "p.x" + numbered(90, numbered(1000, "+p.x") + ")")),
      tooLong);
  EXPECT_THAT(renderField("void f(int i) {" + numbered(30'000, "if (i == {}) ; else ") + ";}"),
              ends(2, "a.glsl:1: this is nested too deeply"));
}

TEST_F(Limits, Functions) {
  const std::string first = "float f0(float x) { return sin(x); }\n";
  EXPECT_THAT(renderField(first + numbered(20'000, "float f{0}(float x) {{ return f{1}(x); }}\n")),
              ends(2, "a.glsl:", "at most 4096 functions"));
  EXPECT_THAT(
      renderField(first + numbered(60, "float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n")),
      ends(2, "a.glsl:", "what it calls make more than 4000000 instructions"));
}

TEST_F(Limits, TypesAndConstants) {
  EXPECT_THAT(
      renderField("struct S0 { int i; };\n" + numbered(60, "struct S{0} {{ S{1} a, b; }};\n")),
      ends(2, "a.glsl:12: 'S11' and the structs in it have more than 4096 members"));
  EXPECT_THAT(renderField("int a[50000][50000];\n", "float(a == a)"),
              ends(2, "a.glsl:2: this compares more than 16384 numbers"));

  std::string doubling = "const int a0 = 1;\n";
  for (int i = 1; i < 40; ++i) {
    doubling += fmt::format("const int a{0}{2} = {{a{1}, a{1}}};\n", i, i - 1, numbered(i, "[2]"));
  }
  EXPECT_THAT(renderField(doubling), ends(2, "a.glsl: the shader takes more than 512 MiB"));
}

}  // namespace
}  // namespace farfield::test
