#include "shader/plugin.hpp"

#include <gmock/gmock.h>

#include <random>
#include <spirv-tools/libspirv.hpp>

#include "shader/evaluator.hpp"
#include "shader/front_end.hpp"
#include "shader/glslang_calls.hpp"
#include "shader/plugin_fixture.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Plugins : public testing::Test {
 protected:
  static std::vector<float> run(const ShaderSource& host, std::size_t count,
                                const std::vector<float>& parameters = {}) {
    const CompiledShader shader = compileShader(host, {}, DiskCache(""));
    spvtools::SpirvTools tools(SPV_ENV_OPENGL_4_5);
    tools.SetMessageConsumer([](auto, auto, auto, const char* why) { ADD_FAILURE() << why; });
    EXPECT_TRUE(tools.Validate(shader.spirv));
    std::vector<float> results(count);
    Evaluator evaluator(shader);
    evaluator.bindInput("Parameters", std::as_bytes(std::span(parameters)));
    evaluator.bindOutput("Results", std::as_writable_bytes(std::span(results)));
    evaluator.runInvocations(1);
    return results;
  }

  /// The plugin's field at (1, 2, 3).
  float field(const std::string& text, const std::vector<float>& parameters = {}) {
    const PluginLink link{folder.load("a.glsl", text), "float field(vec3)", "linked"};
    return run(folder.host("float linked(vec3 p);", "results[0] = linked(vec3(1, 2, 3));", {link}),
               1, parameters)[0];
  }

  /// Without the folder.
  std::string errorIn(const std::string& text) {
    const std::string error = test::errorOf([&] { field(text); });
    const std::string prefix = (folder / "").string();
    return error.starts_with(prefix) ? error.substr(prefix.size()) : error;
  }

  test::PluginFolder folder;
};

TEST_F(Plugins, SeeTheLibraryAndTheHost) {
  EXPECT_EQ(field("float field(vec3 p) { return noise(p.y) + LIBRARY_ONLY; }"), 1111);
  EXPECT_EQ(field("float twice = 2.0 * time;\nfloat field(vec3 p) { return twice + time; }"), 21);
  EXPECT_EQ(field("uniform float time;\nfloat field(const in vec3 p) { return time; }"), 7);
  EXPECT_EQ(
      field("uniform float a, time, b;\nfloat field(vec3 p) { return a + time * b; }", {1, 2}), 15);
}

TEST_F(Plugins, OwnNamesWinAndTheLibraryKeepsItsOwn) {
  EXPECT_EQ(field("float hash(float x) { return 0.5; }\n"
                  "float field(vec3 p) { return hash(p.x) + noise(p.x); }"),
            110.5);
  EXPECT_EQ(field("#define TAU 0.25\nconst float PI = 0.5;\n"
                  "float field(vec3 p) { return TAU + PI + noise(0.0); }"),
            109.75);
  EXPECT_EQ(field("#define PI 0.25\nconst float TAU = 0.5;\n"
                  "float field(vec3 p) { return TAU + PI + noise(0.0); }"),
            109.75);
  EXPECT_EQ(field("struct Box { float time; };\nfloat time = time + 1.0, volume = time * 2.0;\n"
                  "float field(vec3 p) { Surface s = Surface(p, 0.5);\n"
                  "  return Box(time).time + s.time + volume; }"),
            24.5);
}

TEST_F(Plugins, MayTakeEveryNameInTheEnginesPrelude) {
  const std::string prelude = "shaders/prelude.glsl";
  SourceFiles files;
  const int roots[] = {files.open({.name = prelude})};
  std::set<std::string> names;
  for (const glsl::Declaration& each : readDeclarations(files, roots)) {
    for (const std::size_t name : each.names()) names.insert(each.tokens[name].text);
  }
  ASSERT_GT(names.size(), 30);
  for (const char* form : {"float {0}(vec3 p) {{ return p.x; }} float use{0} = {0}(vec3(1));",
                           "const float {0} = 1.0; float use{0} = {0};",
                           "struct {0} {{ int {0}; }}; int use{0} = {0}(1).{0};"}) {
    std::string text;
    for (const std::string& name : names) text += fmt::format(fmt::runtime(form), name) + "\n";
    const PluginSource source{.file = folder.write("a.glsl", text), .prelude = prelude};
    EXPECT_EQ(test::errorOf([&] { loadPlugin(source, DiskCache("")); }), "(no error)");
  }
}

TEST_F(Plugins, TheLibrarysOtherOverloadsStayInReach) {
  EXPECT_EQ(field("vec2 hash(float x) { return vec2(x, hash(vec2(x))); }\n"
                  "float field(vec3 p) { float x[2]; hash(p, x); return hash(p.x).y + x[1]; }"),
            207);
}

TEST_F(Plugins, ShaderArtWorksUnchanged) {
  EXPECT_EQ(field("\xEF\xBB\xBF// caf\xC3\xA9\r\n#version 300 es\r\n" + std::string(R"(
#ifdef GL_ES
precision mediump float;
#endif
precision highp float;
#extension GL_OES_standard_derivatives : enable
#pragma optimize(on)
#pragma once
#define rot(c, s) \
    mat2(c, s, -s, c)
float glow;
float min(float a, float b, float c) { return min(a, min(b, c)); }
float max3(float a, float b, float c) { return max(a, max(b, c)); }
float noise2(vec2 p) { return p.y; }
float fma(float a, float b, float c) { return a + b + c; }
float sign(float x) { return 10.; }
struct Hit { float sample; };
void main() { glow = -1e+3; };
float later(vec3);
float field(vec3 p) {
  p.xz *= rot(0., 1.);
  highp float buffer = min(p.x, p.y, p.z), shared = max3(p.x, p.y, p.z);
  glow += later(p);
  return Hit(buffer).sample + shared + noise2(p.xy) + fma(1., 2., 4.) + sign(-1.) + glow;
}
float later(vec3 p) { return .5; })")),
            -1 + 3 + 2 + 7 + 10 + 0.5);
}

TEST_F(Plugins, ParametersAreReflectedAndPacked) {
  const std::string text = R"(
uniform float power = 8;
uniform vec2 shift = vec2(0.5, -1), unused;
uniform ivec3 counts = ivec3(-2);
uniform bool hash = true;
float scaled = 10.0 * power;
float field(vec3 p) { return hash ? scaled + shift.y + float(counts[int(p.y)]) : 0.0; })";
  const auto plugin = folder.load("a.glsl", text);
  using enum Parameter::Scalar;
  EXPECT_THAT(plugin->parameters,
              ElementsAre(FieldsAre("power", Float, 1, glm::dvec4(8, 0, 0, 0), 0),
                          FieldsAre("shift", Float, 2, glm::dvec4(0.5, -1, 0, 0), 1),
                          FieldsAre("unused", Float, 2, glm::dvec4(0), 4),
                          FieldsAre("counts", Int, 3, glm::dvec4(-2, -2, -2, 0), 8),
                          FieldsAre("hash", Bool, 1, glm::dvec4(1, 0, 0, 0), 11)));
  EXPECT_EQ(plugin->slots, 3);
  EXPECT_EQ(field(text, {3, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 4, 1}), 34.5);
}

TEST_F(Plugins, CoexistShareStructsAndStartAfresh) {
  const auto first = folder.load("a.glsl", R"(
int calls; float start = 5.0;
float helper() { return float(++calls) + start++; }
Box bounds() { return Box(vec3(0), vec3(helper())); }
void material(inout Surface s) { if (s.time > 0.0) s.color.g += helper(); })");
  const auto second = folder.load("b.glsl", R"(
float helper() { return 2.0; }
float volume(const Box box) { return box.high.x * helper(); })");
  EXPECT_TRUE(first->defines("void material( inout Surface surface )"));
  EXPECT_FALSE(first->defines("void material(Surface)"));
  EXPECT_FALSE(first->defines("float noise(float)"));
  const ShaderSource host =
      folder.host("Box b(); void m(inout Surface s); float v(Box b);",
                  "Surface s = Surface(vec3(1), 1.0); m(s); m(s);"
                  "results[0] = s.color.g; results[1] = s.color.r; results[2] = v(b());",
                  {{first, "Box bounds()", "b"},
                   {first, "void material(inout Surface)", "m"},
                   {second, "float volume(Box)", "v"}});
  EXPECT_THAT(run(host, 3), ElementsAre(13, 1, 12));
}

TEST_F(Plugins, ErrorsGiveTheUsersFileAndLine) {
  folder.write("lib/one.glsl", "#include \"two.glsl\"\n");
  folder.write("lib/two.glsl",
               "#include \"../a.glsl\"\r\n#define TAU 1\r\nfloat f() { return g; }");
  EXPECT_EQ(errorIn("#include \"lib/one.glsl\""), "lib/two.glsl:3: 'g': undeclared identifier");
  EXPECT_EQ(errorIn("float hash(float x) { return x; }\nfloat field(vec3 p) {\n return hash(p); }"),
            "a.glsl:3: 'hash': no matching overloaded function found");
  EXPECT_THAT(errorIn("float field(vec3 p) {\n  return 1.0;\n"), StartsWith("a.glsl:2: syntax"));
  EXPECT_THAT(errorIn("\n#if 1\nfloat x;"), StartsWith("a.glsl:"));
  EXPECT_THAT(errorIn("\n/* open\nfloat x;"), StartsWith("a.glsl:"));
  EXPECT_EQ(errorIn("float field(vec2 p) { return 0.0; }"),
            "a.glsl:1: 'float field(vec2)' should be 'float field(vec3)'");
  EXPECT_EQ(errorIn(""), "a.glsl:1: there is no 'float field(vec3)'");
  EXPECT_THAT(errorIn("\nfloat x = \xE2\x88\x92 1.0;"), StartsWith("a.glsl:2: "));
  EXPECT_THAT(errorIn("struct Box { int a; };\n}"), StartsWith("a.glsl:2: "));
  EXPECT_THAT(errorIn("float field(vec3 p) {\n  while (p.x > 0.0) p.y += 1.0;\n  return p.y; }"),
              StartsWith("a.glsl:2: this loop does not end"));
  EXPECT_EQ(
      errorIn("float pluginParameters();\nfloat field(vec3 p) { return pluginParameters(); }"),
      "a.glsl:2: 'float pluginParameters()' is declared but never defined");
  EXPECT_THAT(errorIn("float field(vec3 p) {\n  return field(p);\n}"),
              StartsWith("a.glsl:2: this call makes 'field' recursive"));
  EXPECT_THAT(test::errorOf([&] { loadPlugin({.file = folder / "none.glsl"}, DiskCache("")); }),
              HasSubstr("none.glsl: cannot read"));
}

TEST_F(Plugins, LinesStayRightWhateverComesBefore) {
  folder.write("other.glsl", "// other\n\n#define OTHER\n");
  const std::vector<std::string> fillers{"\n",
                                         "// note \\\n goes on\n",
                                         "/* a\n b */\n",
                                         "#define TAU \\\n 1\n",
                                         "#if 0\n#include \"none\"\nit's\n#endif\n",
                                         "#include \"other.glsl\"\n",
                                         "#include <sdf/combine.glsl>\n",
                                         "#pragma once\n",
                                         "#define P(a, b) precision a b;\nP(highp,\n\nint)\n",
                                         "float hash(\nfloat x);\n"};
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    std::string text;
    for (int i = 0; i < 5; ++i) text += fillers[random() % fillers.size()];
    const auto line = std::ranges::count(text, '\n') + 1;
    ASSERT_THAT(errorIn(text + "float x = y;"), StartsWith(fmt::format("a.glsl:{}: 'y'", line)))
        << text;
  }
}

TEST_F(Plugins, AStructMustBeTheHostsToCrossOver) {
  const auto plugin =
      folder.load("a.glsl", "struct Box { int a; };\nBox bounds() { return Box(1); }");
  EXPECT_THAT(test::errorOf([&] {
                run(folder.host("Box b();", "b();", {{plugin, "Box bounds()", "b"}}), 1);
              }),
              HasSubstr("a.glsl:2: the types in 'Box bounds()' differ"));
}

TEST_F(Plugins, DamagedTextCompilesOrIsRefusedByFile) {
  const std::string whole =
      "uniform vec2 a = vec2(1), time; struct Box { float b[2]; } c; float hash(float x);\n"
      "float field(vec3 p) { return hash(c.b[1]) + a.x; }\nfloat hash(float x) { return x; }";
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    std::string text = whole;
    const std::string piece = whole.substr(random() % whole.size(), random() % 8);
    const std::size_t at = random() % whole.size();
    text.replace(at, random() % 8, piece);
    ASSERT_THAT(test::errorOf([&] { folder.load("a.glsl", text); }),
                testing::AnyOf("(no error)", HasSubstr("a.glsl:")))
        << text;
  }
}

TEST_F(Plugins, MayNotReachOutside) {
  for (const char* line :
       {"buffer B { float x; };", "uniform sampler2D picture;", "shared float x;",
        "layout(r32f) uniform image2D picture;", "uniform Block { float x; } block;",
        "uniform float many[4];", "out vec4 color;", "void f() { barrier(); }",
        "uint f() { return gl_LocalInvocationIndex; }"}) {
    EXPECT_THAT(errorIn(fmt::format("float field(vec3 p) {{ return 0.0; }}\n{}", line)),
                StartsWith("a.glsl:2: "))
        << line;
  }
}

TEST_F(Plugins, RefuseAnExpressionThatWouldOverflowTheStack) {
  const auto sumOf = [](int terms) {
    return fmt::format("float field(vec3 p) {{ float x = p.x; return {}; }}",
                       fmt::join(std::vector<char>(terms, 'x'), "+"));
  };
  EXPECT_EQ(field(sumOf(3000)), 3000);
  EXPECT_THAT(errorIn(sumOf(100000)), StartsWith("a.glsl:1: an expression may have at most"));
}

TEST_F(Plugins, AreCachedUntilAFileChanges) {
  const std::string text = "#include \"value.glsl\"\nfloat field(vec3 p) { return value; }";
  folder.write("value.glsl", "uniform float unused = 4.0; float value = 1.0;");
  const auto cold = folder.load("a.glsl", text);
  const int runs = glsl::compilerRuns();
  const auto warm = folder.load("a.glsl", text);
  EXPECT_EQ(glsl::compilerRuns(), runs);
  EXPECT_EQ(warm->hash, cold->hash);
  EXPECT_EQ(warm->parameters.at(0).fallback.x, 4);

  folder.write("value.glsl", "float value = 2.0;");
  EXPECT_NE(folder.load("a.glsl", text)->hash, cold->hash);
  EXPECT_EQ(field(text), 2);
}

TEST_F(Plugins, ANewFileBesideThemHidesTheLibrarys) {
  const std::string text = "#include \"sdf/combine.glsl\"\nfloat field(vec3 p) { return 1.0; }";
  EXPECT_EQ(field(text), 1);
  folder.write("sdf/combine.glsl", "#error mine");
  EXPECT_THAT(errorIn(text), StartsWith("sdf/combine.glsl:1: "));
}

}  // namespace
}  // namespace farfield
