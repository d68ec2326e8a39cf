#include <gmock/gmock.h>

#include "gl/conformance.hpp"
#include "shader/random_programs.hpp"
#include "support/device.hpp"

namespace farfield {
namespace {

bool hasOwnCounter(const std::string& loop) {
  const std::string text =
      "layout(std430) buffer Data { int n; float x; float table[]; };\n"
      "void main() { " +
      loop + " }";
  const CompiledShader shader =
      compileShader({"loop.comp", text}, {.traits = {.sharesCounters = true}});
  return shader.glsl.find("laneZero") != std::string::npos;
}

TEST(LaneCounters, AreNotForAddressesOrForLoopsThatUnroll) {
  EXPECT_TRUE(hasOwnCounter("for (int i = 0; i < n; ++i) x *= x;"));
  EXPECT_FALSE(hasOwnCounter("for (int i = 0; i < n; ++i) x *= table[2 * i];"));
  EXPECT_FALSE(hasOwnCounter("for (int i = 0; i < 4; ++i) x *= x;"));
}

TEST(LaneCounters, ChangeNoResult) {
  DriverTraits traits = test::device().traits();
  traits.sharesCounters = true;
  const gl::Conformance verdict = gl::checkOperations(
      test::device(), test::RandomPrograms(3).take(8), suite::cases(64), {.traits = traits});
  EXPECT_TRUE(verdict.isExact()) << verdict.inexactOperations();
}

}  // namespace
}  // namespace farfield
