#include "gl/conformance.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gl/driver_trials.hpp"
#include "golden/project.hpp"
#include "shader/random_programs.hpp"
#include "support/device.hpp"
#include "support/paths.hpp"

namespace farfield::gl {
namespace {

using test::device;

void expectExact(const Conformance& conformance) {
  ASSERT_FALSE(conformance.operations.empty());
  for (const OperationVerdict& each : conformance.operations) {
    EXPECT_EQ(each.mismatches, 0) << each.example;
  }
  EXPECT_TRUE(conformance.isExact());
}

TEST(Conformance, ThisDriverIsExactAndTheVerdictIsKept) {
  const test::ScratchFolder folder;
  const DiskCache cache(folder.path());
  const Conformance first = checkConformance(device(), Math::Exact, cache);
  expectExact(first);

  const auto dispatches = device().counters().dispatches;
  EXPECT_EQ(checkConformance(device(), Math::Exact, cache).operations.size(),
            first.operations.size());
  EXPECT_EQ(device().counters().dispatches, dispatches);
}

TEST(Conformance, TheDriversOwnOperationsFail) {
  const Conformance native = checkConformance(device(), Math::Native, DiskCache(""));
  EXPECT_FALSE(native.isExact());
  EXPECT_THAT(native.inexactOperations(), testing::EndsWith(" more"));
  const auto sine = std::ranges::find(native.operations, "sin", &OperationVerdict::name);
  EXPECT_GT(sine->mismatches, 0);
  EXPECT_THAT(sine->example, testing::StartsWith("sin(x) gives 0x"));
}

TEST(Conformance, FurtherRandomExpressionsAgree) {
  expectExact(checkOperations(device(), suite::randomExpressions(2, 160), suite::cases(256),
                              {.traits = device().traits()}));
}

TEST(Conformance, RandomProgramsAgree) {
  expectExact(checkOperations(device(), test::RandomPrograms(2).take(16), suite::cases(64),
                              {.traits = device().traits()}));
}

TEST(Conformance, PortableDivisionAndRootsNeedNothingOfTheDriver) {
  const suite::Operation operations[] = {{"/", "x / y"}, {"sqrt", "sqrt(x)"}};
  expectExact(checkOperations(device(), operations, suite::cases(20'000), {}));
}

TEST(Conformance, ALargeUploadSurvivesTheZeroingOfItsBuffer) {
  const std::vector<int> values(100'000, 7);
  EXPECT_TRUE(Buffer(device(), "large", bytesOf(values)).read<int>() == values);
}

TEST(Conformance, ASoftwareDriverDividesForItself) {
  Device software(DeviceChoice::parse("software"));
  const DriverTraits traits = measureArithmetic(software, DiskCache(""));
  EXPECT_EQ(traits.division, Rounding::Native);
  EXPECT_EQ(traits.squareRoot, Rounding::Native);
}

TEST(Conformance, AVerdictDoesNotOutliveTheDriversSettings) {
  const Hash before = driverKey(device());
  setenv("LP_ANY_SETTING", "1", 1);
  EXPECT_NE(driverKey(device()), before);
  unsetenv("LP_ANY_SETTING");
  EXPECT_EQ(driverKey(device()), before);
}

using Doctor = test::Project;

TEST_F(Doctor, SaysOfEachOperationWhetherItIsExact) {
  EXPECT_THAT(shell("farfield doctor"), test::ends(0, "This driver is exact: all"));
  EXPECT_THAT(shell("farfield doctor --device software --math Native"),
              test::ends(1, "DIFFERS in"));
  EXPECT_THAT(shell("farfield doctor --device 99"), test::ends(2, "99"));
}

}  // namespace
}  // namespace farfield::gl
