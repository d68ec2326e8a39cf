#include <gtest/gtest.h>

#include <algorithm>

#include "bench/measure.hpp"
#include "support/device.hpp"

namespace farfield::bench {
namespace {

TEST(Bench, AnErrorOfOneLevelEverywhereIs48Decibels) {
  EXPECT_NEAR(psnr(Image({3, 2}, {9, 11, 9}), Image({3, 2}, {10, 10, 10})), 48.1308, 1e-4);
}

TEST(Bench, TheBaselineDrawsTheEnginesPicture) {
  const std::vector<Workload> workloads = standardWorkloads();
  const Workload& crowd = *std::ranges::find(workloads, "blend_100", &Workload::name);
  const Measurement result =
      measure(test::device(), crowd, {.size = {32, 18}, .frames = 1, .checkSize = Extent{64, 36}});
  ASSERT_TRUE(result.quality);
  EXPECT_GT(result.quality->baselinePsnr, 20);
  EXPECT_GT(result.quality->psnr, result.quality->baselinePsnr - 1.5);
  EXPECT_LT(result.quality->furtherShare, 0.005);
  EXPECT_LT(result.quality->lostShare, 0.005);
  EXPECT_GT(result.stepsPerRay, 1);
}

TEST(Bench, TimesTheLargestCrowdEvenWhereTheBaselineCannotRun) {
  const std::vector<Workload> workloads = standardWorkloads();
  const Workload& crowd = *std::ranges::find(workloads, "blend_1000", &Workload::name);
  const Measurement result = measure(test::device(), crowd, {.size = {32, 18}, .frames = 1});
  EXPECT_GT(result.stepsPerRay, 1);
  EXPECT_NE(result.baseline.has_value(), test::device().traits().limitsLoops);
}

}  // namespace
}  // namespace farfield::bench
