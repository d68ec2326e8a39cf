#include <gtest/gtest.h>

#include <cmath>

#include "farfield.hpp"
#include "support/device.hpp"

namespace farfield {
namespace {

constexpr Extent kSize{48, 27};

Scene yard() {
  return {.nodes = {{.position = {0, 2, 0}, .field = {"sphere"}, .body = Body{.bounce = 0}},
                    {.field = {"plane"}}}};
}

TEST(Playback, DrawsBodiesWhereTheyHaveFallen) {
  Renderer renderer(test::device());
  const Picture early = renderer.render(yard(), {.size = kSize, .time = 0.31});
  const Picture late = renderer.render(yard(), {.size = kSize, .time = 3});
  EXPECT_TRUE(renderer.render(yard(), {.size = kSize, .time = 0.31}).color == early.color);

  // The middle pixel looks at the origin, past the falling ball and through the fallen one.
  const auto distanceIn = [](const Picture& picture) { return 0.05 / picture.depth.at(24, 13); };
  EXPECT_NEAR(distanceIn(early), std::sqrt(17), 0.25);
  EXPECT_NEAR(distanceIn(late), std::sqrt(17) - 0.25, 0.15);
  EXPECT_GT(distanceIn(early), distanceIn(late) + 0.1);
}

TEST(Traveller, SeesTheSameAfterAJourneyOfLightYears) {
  const glm::dvec3 far(1.135e17, 0, -3e19);
  Scene there = yard();
  there.frames = {{.name = "there", .offset = far}};
  for (Node& node : there.nodes) node.frame = "there";
  Traveller traveller(there);
  traveller.move(there, far);

  Renderer renderer(test::device());
  const Shot shot{.size = kSize, .time = 0.5, .motion = {.eye = traveller.eye()}};
  EXPECT_TRUE(renderer.render(there, shot).color ==
              renderer.render(yard(), {.size = kSize, .time = 0.5}).color);
}

}  // namespace
}  // namespace farfield
