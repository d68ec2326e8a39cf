#include "shader/compiler.hpp"

#include <gmock/gmock.h>

#include <spirv-tools/libspirv.hpp>

#include "shader/glslang_calls.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const DiskCache kNoCache{{}};

CompiledShader compileText(const std::string& text,
                           const std::map<std::string, std::string>& generated = {}) {
  return compileShader({"test.comp", text, generated}, {.math = Math::Native}, kNoCache);
}

std::string errorIn(const std::string& text,
                    const std::map<std::string, std::string>& generated = {}) {
  return test::errorOf([&] { compileText(text, generated); });
}

constexpr const char* kBlur = R"(
layout(local_size_x = 8, local_size_y = 4) in;
layout(std140) uniform Settings { float gain; };
layout(std430) buffer Unused { float unused; };
layout(std430) buffer Counts { uint counts[]; } tally;
uniform sampler2D first;
uniform usampler3D second;
layout(rgba32f) writeonly uniform image2D target;
float never() { return unused; }
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  atomicAdd(tally.counts[texelFetch(second, ivec3(at, 0), 0).x], 1u);
  imageStore(target, at, gain * texelFetch(first, at, 0));
})";

TEST(Compiler, ReflectsTheResourcesThatAreUsed) {
  using Kind = Binding::Kind;
  const CompiledShader shader = compileText(kBlur);
  EXPECT_THAT(shader.groupSize, ElementsAre(8, 4, 1));
  EXPECT_THAT(shader.bindings,
              testing::UnorderedElementsAre(
                  FieldsAre("Settings", Kind::UniformBuffer, 0, 4, 0, false, ""),
                  FieldsAre("Counts", Kind::StorageBuffer, 0, 0, 0, false, ""),
                  FieldsAre("second", Kind::Texture, 0, 0, 3, false, ""),
                  FieldsAre("first", Kind::Texture, 1, 0, 2, true, ""),
                  FieldsAre("target", Kind::StorageImage, 0, 0, 2, true, "rgba32f")));
  EXPECT_THAT(shader.glsl, HasSubstr("layout(binding = 1) uniform sampler2D first_"));
  EXPECT_THAT(shader.glsl, Not(HasSubstr("never")));
}

TEST(Compiler, WritesValidSpirv) {
  spvtools::SpirvTools tools(SPV_ENV_OPENGL_4_5);
  tools.SetMessageConsumer([](auto, auto, const auto&, const char* why) { ADD_FAILURE() << why; });
  EXPECT_TRUE(tools.Validate(compileShader({"blur.comp", kBlur}, {}, kNoCache).spirv));
}

TEST(Compiler, ErrorsNameTheFileAndLineThroughIncludes) {
  const std::map<std::string, std::string> files{
      {"a.glsl", "// a\n#include \"b.glsl\"\n\nfloat a() { return b(); }"},
      {"b.glsl", "#include \"a.glsl\"\n/* two\nlines */\nfloat b() { return B; }"}};
  EXPECT_EQ(errorIn("#include \"a.glsl\"\nvoid main() {}", files),
            "b.glsl:4: 'B': undeclared identifier");
  EXPECT_EQ(errorIn("#define B 1.0\n#include \"a.glsl\"\n#include \"b.glsl\"\n\nvoid main() { c; }",
                    files),
            "test.comp:5: 'c': undeclared identifier");
  EXPECT_THAT(errorIn("\n#include \"c.glsl\"", files),
              StartsWith("test.comp:2: cannot find \"c.glsl\""));
  EXPECT_THAT(errorIn("#version 450\nvoid main() {\n  float x = 1.0\n}"),
              StartsWith("test.comp:4: syntax error"));
}

TEST(Compiler, RefusesWhatCannotRun) {
  EXPECT_EQ(errorIn("void f() {}"), "test.comp: there is no 'void main()'");
  EXPECT_EQ(errorIn("float f(vec3 p);\nvoid main() {\n  f(vec3(0));\n}"),
            "test.comp:3: 'float f(vec3)' is declared but never defined");
  EXPECT_EQ(errorIn("void f();\nvoid g() { f(); }\nvoid f() { g(); }\nvoid main() { g(); }"),
            "test.comp:3: this call makes 'g' recursive, which GLSL forbids");
  EXPECT_THAT(errorIn("uniform float x; buffer B { float y; }; void main() { y = x; }"),
              HasSubstr("'x' must be one block, sampler or image"));
}

TEST(Compiler, LimitsTheDepthOfIncludes) {
  std::map<std::string, std::string> files;
  for (int i = 0; i < 100; ++i) files[std::to_string(i)] = fmt::format("#include \"{}\"", i + 1);
  EXPECT_THAT(errorIn("#include \"0\"", files), HasSubstr("includes nest more than 64 deep"));
}

TEST(ShaderCache, AWarmCompileDoesNotRunGlslang) {
  const test::ScratchFolder folder;
  const DiskCache cache(folder.path());
  const CompiledShader cold = compileShader({"blur.comp", kBlur}, {}, cache);
  const int runs = glsl::compilerRuns();
  const CompiledShader warm = compileShader({"blur.comp", kBlur}, {}, cache);
  EXPECT_EQ(glsl::compilerRuns(), runs);
  EXPECT_EQ(warm.glsl, cold.glsl);
  EXPECT_EQ(warm.spirv, cold.spirv);
  EXPECT_EQ(warm.groupSize, cold.groupSize);
  ASSERT_EQ(warm.bindings.size(), cold.bindings.size());
  EXPECT_EQ(warm.bindings.back().name, cold.bindings.back().name);
}

TEST(ShaderCache, TellsSourcesApartAndSurvivesDamage) {
  const test::ScratchFolder folder;
  const auto compileWith = [&](const char* value) {
    const char* text = "buffer B { int x; };\nvoid main() { x =\n#include \"value\"\n; }";
    return compileShader({"a.comp", text, {{"value", value}}}, {}, DiskCache(folder.path())).glsl;
  };
  EXPECT_THAT(compileWith("1234"), HasSubstr("= 1234;"));
  EXPECT_THAT(compileWith("5678"), HasSubstr("= 5678;"));
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    std::filesystem::resize_file(entry, entry.file_size() / 2);
  }
  EXPECT_THAT(compileWith("1234"), HasSubstr("= 1234;"));
}

}  // namespace
}  // namespace farfield
