#include "scene/curve.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "scene/clip.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using testing::HasSubstr;

Curve ramp(Interpolation interpolation, Extension extension = Extension::Hold) {
  return {{{1, 10}, {3, 30}, {4, 0}}, interpolation, extension};
}

Curve anySmoothCurve(Extension extension) {
  Curve curve{{}, Interpolation::Smooth, extension};
  double time = *rc::gen::inRange(-5, 5);
  for (int count = *rc::gen::inRange(2, 9); count > 0; --count) {
    time += *rc::gen::inRange(1, 30) / 7.0;
    curve.keys.push_back({time, *rc::gen::inRange(-20, 20) / 3.0});
  }
  return curve;
}

TEST(Curve, StepsAtEachKey) {
  const Curve curve = ramp(Interpolation::Step);
  EXPECT_EQ(curve.at(2.999), 10);
  EXPECT_EQ(curve.at(3), 30);
  EXPECT_EQ(curve.at(4), 0);
}

TEST(Curve, JoinsKeysWithLines) {
  EXPECT_EQ(ramp(Interpolation::Linear).at(1.5), 15);
  EXPECT_EQ(ramp(Interpolation::Linear).at(3.5), 15);
}

TEST(Curve, TwoSmoothKeysAreSmoothstep) {
  const Curve curve{{{0, 0}, {1, 1}}, Interpolation::Smooth};
  for (const double t : {0.1, 0.25, 0.5, 0.9}) EXPECT_NEAR(curve.at(t), t * t * (3 - 2 * t), 1e-15);
}

TEST(Curve, ExtendsBothWays) {
  const auto around = [](Extension extension) {
    const Curve curve = ramp(Interpolation::Linear, extension);
    return std::pair(curve.at(0.75), curve.at(4.25));
  };
  EXPECT_EQ(around(Extension::Hold), std::pair(10.0, 0.0));
  EXPECT_EQ(around(Extension::Loop), std::pair(7.5, 12.5));
  EXPECT_EQ(around(Extension::PingPong), std::pair(12.5, 7.5));
  EXPECT_EQ(around(Extension::Continue), std::pair(7.5, -7.5));
}

TEST(Curve, OneKeyIsAConstant) {
  EXPECT_EQ((Curve{{{2, 7}}, Interpolation::Smooth, Extension::Loop}.at(100)), 7);
}

TEST(Curve, PlaysTheSameADayLater) {
  const Curve curve = ramp(Interpolation::Smooth, Extension::Loop);
  for (int frame = 0; frame < 400; ++frame) {
    EXPECT_NEAR(curve.at(86400 + frame / 144.0), curve.at(frame / 144.0), 1e-8);
  }
}

TEST(Curve, RefusesBadKeys) {
  EXPECT_THAT(test::errorOf([] { return Number(Curve{}); }), HasSubstr("at least one key"));
  EXPECT_THAT(test::errorOf([] { return Number(Curve{{{1, 0}, {1, 2}}}); }), HasSubstr("order"));
  EXPECT_THAT(test::errorOf([] { return Number(Curve{{{1, NAN}}}); }), HasSubstr("finite"));
}

RC_GTEST_PROP(Curve, SmoothPassesThroughItsKeysWithoutOvershoot, ()) {
  const Curve curve = anySmoothCurve(*rc::gen::element(Extension::Hold, Extension::Continue));
  for (std::size_t i = 1; i < curve.keys.size(); ++i) {
    const Key& from = curve.keys[i - 1];
    const Key& to = curve.keys[i];
    RC_ASSERT(curve.at(to.time) == to.value);
    double previous = from.value;
    for (int step = 1; step <= 32; ++step) {
      const double value = curve.at(std::lerp(from.time, to.time, step / 32.0));
      RC_ASSERT(std::abs(to.value - value) <= std::abs(to.value - previous));
      RC_ASSERT((value - from.value) * (to.value - value) >= 0);
      previous = value;
    }
  }
}

RC_GTEST_PROP(Curve, SmoothHasNoCornersEvenAtItsEnds, ()) {
  Curve curve = anySmoothCurve(*rc::gen::element(Extension::Hold, Extension::Loop,
                                                 Extension::PingPong, Extension::Continue));
  if (curve.extension == Extension::Loop) curve.keys.back().value = curve.keys.front().value;
  constexpr double kStep = 1e-7;
  for (const Key& key : curve.keys) {
    const double before = (key.value - curve.at(key.time - kStep)) / kStep;
    const double after = (curve.at(key.time + kStep) - key.value) / kStep;
    RC_ASSERT(std::abs(before - after) < 1e-3);
  }
}

TEST(Clip, ReadsRangesOfFrames) {
  EXPECT_EQ(parseFrameRange("3..59").first, 3);
  EXPECT_EQ(parseFrameRange("3..59").last, 59);
  EXPECT_EQ(parseFrameRange("7").last, 7);
  for (const char* bad : {"", "5..4", "..4", "1..", "-1..4", "1-4", "1...4", "0..99999999999"}) {
    EXPECT_THAT(test::errorOf([&] { parseFrameRange(bad); }), HasSubstr("not a range")) << bad;
  }
}

TEST(Clip, NumbersFilesAndTakesNoOtherConversion) {
  EXPECT_EQ(FramePattern("100%% {}/%04d.png").nameOf(12), "100% {}/0012.png");
  EXPECT_EQ(FramePattern("%d%%d").nameOf(12345), "12345%d");
  for (const char* bad : {"a.png", "%s%d", "%n.png", "%d%d", "%999999999d", "%d%", "%-4d"}) {
    EXPECT_THAT(test::errorOf([&] { return FramePattern(bad); }), HasSubstr("exactly one")) << bad;
  }
}

}  // namespace
}  // namespace farfield
