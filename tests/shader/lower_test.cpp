#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "shader/conformance_suite.hpp"
#include "shader/evaluator.hpp"
#include "shader/ir.hpp"
#include "shader/lower_tables.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// The statement is on line 4.
ShaderSource shaderWith(const std::string& declarations, const std::string& statement) {
  return {.file = "mine.comp",
          .text = "layout(std430) buffer Data { float f; int n; vec4 v; };\n" + declarations +
                  "\nvoid main() {\n" + statement + "\n}\n"};
}

TEST(Lowering, RefusesWithFileLineAndCause) {
  const struct {
    const char* declarations;
    const char* statement;
    const char* cause;
  } refused[] = {
      {"", "f = float(double(f) * 0.1lf);", "not double"},
      {"", "dvec2 d = dvec2(1); f = float(d.x);", "not double"},
      {"uniform sampler2D s;", "v = texture(s, v.xy);", "use texelFetch"},
      {"uniform sampler2D s;", "v = textureGather(s, v.xy);", "use texelFetch"},
      {"uniform sampler2D s;", "v = texelFetch(s, ivec2(0), n);", "one level"},
      {"uniform sampler2D s;", "n = textureSize(s, 1).x;", "one level"},
      {"uniform sampler2D s;", "v = texelFetchOffset(s, ivec2(n), 0, ivec2(1));", "offset"},
      {"uniform sampler2D s;", "n = textureQueryLevels(s);", "OpImageQueryLevels"},
      {"uniform sampler2DArray s;", "v = texelFetch(s, ivec3(n), 0);", "2D and 3D"},
      {"layout(rgba8) uniform image2D s;", "v = imageLoad(s, ivec2(n));", "format"},
      {"writeonly uniform image2D s;", "imageStore(s, ivec2(n), v);", "format"},
      {"vec4 huge[100000000];", "v = huge[n];", "'huge' holds more than 16384"},
      {"shared float s;", "f = s;", "shared"},
      {"layout(constant_id = 0) const float s = 1.0;", "f *= s;", "specialisation"},
  };
  for (const auto& each : refused) {
    const ShaderSource source = shaderWith(each.declarations, each.statement);
    EXPECT_THAT(test::errorOf([&] { compileShader(source); }),
                AllOf(StartsWith("mine.comp:4: "), HasSubstr(each.cause)));
  }
  EXPECT_NO_THROW(
      compileShader(shaderWith("uniform sampler2D s;", "v = texture(s, v.xy);"), {Math::Native}));
}

TEST(Lowering, LeavesOnlyOperationsThatDriversAgreeOn) {
  const CompiledShader shader =
      compileShader(suite::shaderFor(suite::operations()), suite::kReference);
  std::set<spv::Op> others;
  for (const ir::Function& function : ir::Module(shader.spirv).functions) {
    for (const ir::Instruction& each : function.body) {
      if (each.op == spv::OpExtInst) {
        const auto builtIn = static_cast<GLSLstd450>(each.operands[1]);
        EXPECT_TRUE(ir::ruleFor(builtIn).action == ir::Rule::Action::Keep ||
                    builtIn == GLSLstd450SClamp)
            << builtIn;
      } else if (ir::ruleFor(each.op).action != ir::Rule::Action::Keep) {
        others.insert(each.op);
      }
    }
  }
  // Each of these comes with its operands made safe, or was measured.
  using enum spv::Op;
  EXPECT_THAT(others,
              ElementsAre(OpStore, OpAccessChain, OpVectorExtractDynamic, OpImageRead, OpImageWrite,
                          OpConvertFToU, OpConvertFToS, OpBitcast, OpUDiv, OpSDiv,
                          OpShiftRightLogical, OpShiftRightArithmetic, OpShiftLeftLogical));
}

TEST(Lowering, DividesByAPowerOfTwoWithAProduct) {
  const auto divides = [](const char* statement) {
    return compileShader(shaderWith("", statement), {.traits = kHostTraits}).glsl.find(" / ") !=
           std::string::npos;
  };
  EXPECT_FALSE(divides("v /= -0.25;"));
  EXPECT_TRUE(divides("v /= 3.0;"));
}

TEST(Lowering, StoresOneZeroAndOneNanAtAnyDepth) {
  const ShaderSource source{.file = "copy.comp", .text = R"(
    struct Item { vec2 pair; float list[1]; uint word; };
    layout(std430) buffer Data { Item items[]; };
    void main() { items[0] = items[0]; })"};
  std::uint32_t words[] = {0x80000000, 0xFFC00001, 0x00000007, 0x80000000};
  Evaluator evaluator(compileShader(source));
  evaluator.bindOutput("Data", std::as_writable_bytes(std::span(words)));
  evaluator.runInvocations(1);
  EXPECT_THAT(words, ElementsAre(0, 0x7FC00000, 0, 0x80000000));
}

TEST(Lowering, ReadsPastATexturesEdgeGiveTheEdge) {
  const float texels[] = {1, 2, 3, 4};
  float data[8] = {};
  Evaluator evaluator(compileShader(shaderWith(
      "uniform sampler2D s;",
      "v.xy = vec2(texelFetch(s, ivec2(9, -1), 0).x, texelFetch(s, ivec2(-9, 2), 0).x);")));
  evaluator.bindTexture("s", {Format::R32F, {2, 2, 1}}, std::as_bytes(std::span(texels)));
  evaluator.bindOutput("Data", std::as_writable_bytes(std::span(data)));
  evaluator.runInvocations(1);
  EXPECT_THAT(std::span(data).subspan(4, 2), ElementsAre(2, 3));
}

}  // namespace
}  // namespace farfield
