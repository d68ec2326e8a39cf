#include "sim/simulation.hpp"

#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include <cmath>
#include <cstdlib>
#include <numbers>
#include <random>

#include "core/files.hpp"
#include "scene/poser.hpp"
#include "scene/queries.hpp"
#include "scene/scene_file.hpp"
#include "sim/playback.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

using glm::dvec3;
using testing::HasSubstr;

constexpr double kGravity = 9.81;
const Node kGround{.field = {"plane"}};

Node ballAt(const dvec3& position, const Body& body = {}) {
  return {.position = position, .field = {"sphere"}, .body = body};
}

/// Node 0 is the body in most tests.
dvec3 placeOf(const Simulation& simulation, int node = 0) {
  return simulation.body(node).position.coarse;
}

dvec3 placeAfter(double seconds, Scene scene) {
  Simulation simulation(std::move(scene));
  simulation.advanceTo(seconds);
  return placeOf(simulation);
}

Curve steady(double speed) {
  return {.keys = {{0, 0}, {1, speed}}, .extension = Extension::Continue};
}

TEST(Bodies, FlyOnAParabola) {
  const dvec3 place = placeAfter(2, {.nodes = {ballAt({0, 0, 0}, {.velocity = {3, 4, 0}})}});
  EXPECT_LT(glm::distance(place, dvec3(6, 8 - 2 * kGravity, 0)), 1e-4);
}

TEST(Bodies, ReboundToTheSquareOfTheirBounce) {
  for (const double bounce : {0.5, 0.8, 1.0}) {
    Simulation simulation({.nodes = {ballAt({0, 5.5, 0}, {.bounce = bounce}), kGround}});
    simulation.advanceTo(1.1);
    double highest = 0;
    while (simulation.time() < (bounce == 1 ? 30 : 3)) {
      simulation.step();
      highest = std::max(highest, placeOf(simulation).y - 0.5);
    }
    EXPECT_NEAR(highest, 5 * bounce * bounce, 0.01);
  }
}

TEST(Bodies, SlideAsCoulombSays) {
  const Node slider = ballAt({0, 0.5, 0}, {.velocity = {5, 0, 0}, .friction = 0.25});
  EXPECT_NEAR(placeAfter(5, {.nodes = {slider, kGround}}).x, 25 / (2 * 0.25 * kGravity), 0.01);

  // A slope of 3 in 4.
  const Node slope{.rotation = {0, 0, std::atan(0.75) * 180 / std::numbers::pi},
                   .field = {"plane"}};
  const dvec3 start(-0.3, 0.4, 0);
  const auto slid = [&](double friction) {
    return glm::distance(placeAfter(2, {.nodes = {ballAt(start, {.friction = friction}), slope}}),
                         start);
  };
  EXPECT_LT(slid(0.76), 1e-4);
  EXPECT_NEAR(slid(0.5), 2 * kGravity * (0.6 - 0.5 * 0.8), 0.02);
}

TEST(Bodies, SleepAtRestUntilPushed) {
  Simulation simulation({.nodes = {ballAt({0, 1, 0}, {.mass = 2}), kGround}});
  simulation.advanceTo(3);
  EXPECT_TRUE(simulation.body(0).isAsleep);
  EXPECT_NEAR(placeOf(simulation).y, 0.5, 1e-5);
  simulation.push(0, {0, 6, 0});
  simulation.step();
  EXPECT_NEAR(simulation.body(0).velocity.y, 3 - kGravity / 60, 1e-5);
}

TEST(Bodies, NeverTunnel) {
  const Node sheet{.field = {"box", {{"size", {0.002, 1e4, 1e4}}}}};
  std::mt19937 random(1);
  for (const double speed : {10.0, 300.0, 1e4, 1e7, 1e12}) {
    Scene scene{.nodes = {sheet}, .simulation = {.gravity = 0}};
    for (int body = 0; body < 8; ++body) {
      const double run = speed * static_cast<double>(random() % 1000 + 100) / 1e4;
      scene.nodes.push_back(ballAt({-1 - run, 3 * body, 0},
                                   {.shape = body % 2 == 0 ? BodyShape::Sphere : BodyShape::Capsule,
                                    .radius = 0.05,
                                    .velocity = {speed, 0, 1},
                                    .bounce = 0.5}));
    }
    Simulation simulation(scene);
    simulation.advanceTo(0.25);
    for (int body = 1; body <= 8; ++body) {
      EXPECT_LT(placeOf(simulation, body).x, -0.05) << speed;
      EXPECT_NEAR(simulation.body(body).velocity.x / speed, -0.5, 1e-3) << speed;
    }
  }
}

TEST(Bodies, AreStruckByAFastThinWall) {
  const Node bat{.position = {steady(90), 0, 0}, .field = {"box", {{"size", {0.01, 9, 9}}}}};
  Simulation simulation({.nodes = {ballAt({10.2, 0.5, 0}, {.friction = 0}), bat, kGround}});
  simulation.advanceTo(0.25);
  EXPECT_GT(placeOf(simulation).x, 90 * 0.25);
  EXPECT_NEAR(simulation.body(0).velocity.x, 90 * 1.3, 0.1);
}

TEST(Bodies, SayWhenTheyWereHeldBack) {
  Simulation simulation({.nodes = {ballAt({0, 0.5, 0}, {.velocity = {1e6, 0, 0}}), kGround}});
  simulation.step();
  EXPECT_TRUE(simulation.body(0).wasHeldBack);
}

TEST(Bodies, RestOnTheSurfaceThatIsDrawn) {
  // A crease, a field that understates its distance, and terrain.
  const Node left{.rotation = {0, 0, -60}, .field = {"plane"}};
  const Node right{.rotation = {0, 0, 60}, .field = {"plane"}};
  EXPECT_NEAR(placeAfter(4, {.nodes = {ballAt({0.3, 4, 0}), left, right}}).y, 1, 0.01);

  const test::ScratchFolder folder;
  const Node timid{.field = {folder.write("a.glsl", "float field(vec3 p) { return 0.3 * p.y; }")}};
  EXPECT_NEAR(placeAfter(3, {.nodes = {ballAt({0, 2, 0}), timid}}).y, 0.5, 0.015);

  const Node bowl{.terrain = Terrain{.strokes = {{.brush = Brush::Dig, .radius = 3}}}};
  const dvec3 place = placeAfter(8, {.nodes = {ballAt({1, 0, 1}), bowl}});
  EXPECT_NEAR(glm::length(place), 2.5, 0.02);
  EXPECT_NEAR(SceneQueries({.nodes = {bowl}}).distance(place), 0.5, 0.005);
}

TEST(Bodies, CapsulesCollideAlongTheirLength) {
  Node capsule{.position = {0, 3, 0}, .scale = 2, .field = {"capsule"}, .body = Body{}};
  EXPECT_NEAR(placeAfter(3, {.nodes = {capsule, kGround}}).y, 1, 1e-4);
  capsule.rotation = {0, 0, 90};
  const Node post{.position = {0.25, 0, 0}, .field = {"box", {{"size", {0.01, 2, 0.5}}}}};
  EXPECT_NEAR(placeAfter(3, {.nodes = {capsule, post}}).y, 1.5, 1e-3);
}

TEST(Bodies, AreCarriedByWhatTheyStandOn) {
  const Node swelling{.field = {"sphere", {{"radius", Curve{{{0, 20}, {10, 25}}}}}}};
  Simulation lifted({.nodes = {ballAt({0, 20.5, 0}), swelling}});
  lifted.advanceTo(2);
  EXPECT_NEAR(placeOf(lifted).y, 21.5, 2e-3);
  EXPECT_NEAR(lifted.body(0).velocity.y, 0.5, 0.01);

  const test::ScratchFolder folder;
  const Node tide{.field = {folder.write("a.glsl", "float field(vec3 p) { return p.y - time; }")}};
  EXPECT_NEAR(placeAfter(2, {.nodes = {ballAt({0, 0.5, 0}), tide}}).y, 2.5, 2e-3);

  // It slips until friction has brought it up to speed.
  const Node belt{.position = {steady(2), 0, 0}, .field = {"plane"}};
  EXPECT_NEAR(placeAfter(3, {.nodes = {ballAt({0, 0.5, 0}), belt}}).x, 6 - 4 / kGravity, 0.01);
}

TEST(Bodies, TradeMomentumWithEachOther) {
  Simulation simulation(
      {.nodes = {ballAt({-2, 0, 0}, {.velocity = {4, 0, 0}, .mass = 3, .bounce = 1}),
                 {.position = {0, 0.2, 0}, .field = {"capsule"}, .body = Body{.bounce = 1}}},
       .simulation = {.gravity = 0}});
  simulation.advanceTo(1);
  EXPECT_LT(glm::distance(simulation.body(0).velocity, dvec3(2, 0, 0)), 1e-5);
  EXPECT_LT(glm::distance(simulation.body(1).velocity, dvec3(6, 0, 0)), 1e-5);
  const Scene stack{.nodes = {ballAt({0, 2, 0}), ballAt({0, 0.5, 0}), kGround}};
  EXPECT_NEAR(placeAfter(4, stack).y, 1.5, 0.02);
}

TEST(Bodies, NeverPassThroughEachOther) {
  for (const double speed : {10.0, 300.0, 1e4, 1e7, 1e12}) {
    const Body still{.shape = BodyShape::Capsule, .radius = 0.05, .bounce = 1};
    const Body shot{.radius = 0.05, .velocity = {speed, 0, 0}, .bounce = 1};
    // The blow goes down the row, and only the last one leaves. Another shot just misses.
    Simulation simulation(
        {.nodes = {ballAt({-speed * 0.107, 0.25, 0}, shot), ballAt({}, still),
                   ballAt({0.5, 0, 0}, still), ballAt({-speed * 0.107, 0, 0.11}, shot)},
         .simulation = {.gravity = 0}});
    simulation.advanceTo(0.25);
    for (int body = 0; body < 4; ++body) {
      EXPECT_NEAR(simulation.body(body).velocity.x / speed, body < 2 ? 0 : 1, 1e-6) << speed;
    }
    EXPECT_NEAR(placeOf(simulation).x, -0.1, 0.01) << speed;
  }
}

TEST(Bodies, KeepTheirOrderWhenTheyReboundWithinAStep) {
  for (const double speed : {20.0, 300.0, 1e4}) {
    const Body falling{.radius = 0.05, .velocity = {0, -speed, 0}, .bounce = 0.5};
    Simulation simulation(
        {.nodes = {ballAt({0, 0.05, 0}, {.radius = 0.05}), ballAt({0, 2, 0}, falling),
                   ballAt({0, 2.25, 0}, falling), kGround}});
    while (simulation.time() < 0.5) {
      simulation.step();
      ASSERT_GT(placeOf(simulation, 0).y, 0) << speed;
      ASSERT_LT(placeOf(simulation, 0).y, placeOf(simulation, 1).y) << speed;
      ASSERT_LT(placeOf(simulation, 1).y, placeOf(simulation, 2).y) << speed;
    }
  }
}

TEST(Bodies, AreHeldBackRatherThanMissEachOther) {
  const Body skimming{.velocity = {2e4, 0, 0}, .friction = 0};
  Simulation simulation({.nodes = {ballAt({0, 0.5, 0}, skimming), ballAt({300, 0.5, 0}), kGround}});
  simulation.step();
  EXPECT_TRUE(simulation.body(0).wasHeldBack);
  EXPECT_FALSE(simulation.body(1).wasHeldBack);
  simulation.advanceTo(0.1);
  EXPECT_LT(placeOf(simulation, 0).x, placeOf(simulation, 1).x);
  EXPECT_GT(simulation.body(1).velocity.x, 1e4);
}

const Node kPlanet{.scale = 10, .field = {"sphere"}, .attractor = Attractor{}};

TEST(Gravity, KeepsAnOrbit) {
  const double speed = std::sqrt(kGravity * 25 / 10);
  Simulation simulation({.nodes = {ballAt({10, 0, 0}, {.velocity = {0, 0, speed}}), kPlanet}});
  simulation.advanceTo(5 * 2 * std::numbers::pi * 10 / speed);
  EXPECT_NEAR(glm::length(placeOf(simulation)), 10, 1e-3);
  EXPECT_LT(glm::distance(placeOf(simulation), dvec3(10, 0, 0)), 0.1);
}

TEST(Gravity, KeepsTheCamerasUpSteadyRoundAPlanet) {
  Node walker{.name = "walker", .position = {0, 5.5, 0}, .field = {"capsule"}};
  walker.body = {.velocity = {0, 0, -3}, .bounce = 0, .friction = 0};
  const Scene scene{.camera = {.parent = "walker", .position = {0, 1, 0}, .lookAt = {0, 1, -1}},
                    .nodes = {walker, kPlanet}};
  Simulation simulation(scene);
  Poser poser;
  double lowest = 0;
  for (double time = 0.01; time < 12; time += 0.1) {
    simulation.advanceTo(time);
    const PosedScene posed = poser.pose(scene, time, simulation.motionAt(time));
    const dvec3 toCenter = posed.eyeFromNode[1].translation;
    ASSERT_NEAR(glm::length(toCenter), 6.5, 2e-3);
    ASSERT_LT(glm::distance(posed.camera.up, -glm::normalize(toCenter)), 1e-4);
    ASSERT_LT(glm::distance(posed.camera.right, dvec3(1, 0, 0)), 0.02);
    lowest = std::min(lowest, posed.camera.up.y);
  }
  EXPECT_LT(lowest, -0.99);

  const Scene flown{.camera = {.position = {6, 0, 0}, .lookAt = {6, 0, 9}, .upright = true},
                    .nodes = {kPlanet}};
  EXPECT_LT(glm::distance(poser.pose(flown, 0).camera.up, dvec3(1, 0, 0)), 1e-12);
}

/// Bodies that bounce about a hill and each other.
Scene tumble(const dvec3& shift = dvec3(0)) {
  Scene scene{.camera = {.position = shift + 9.0, .lookAt = shift}};
  for (int body = 0; body < 6; ++body) {
    scene.nodes.push_back(
        ballAt(shift + dvec3(0.125 * body, 4 + 1.25 * body, 0.25), {.bounce = 0.7}));
  }
  scene.nodes.push_back(
      {.position = shift, .terrain = Terrain{{24, 12, 24}, {12, 6, 12}, {}, {{.radius = 2}}}});
  return scene;
}

std::vector<dvec3> outcomeOf(const Simulation& simulation, const dvec3& shift = dvec3(0)) {
  std::vector<dvec3> numbers;
  for (int node = 0; node < 6; ++node) {
    numbers.push_back(simulation.body(node).position.from(shift));
    numbers.push_back(simulation.body(node).velocity);
  }
  return numbers;
}

std::vector<dvec3> outcomeOf(Scene scene, const dvec3& shift = dvec3(0)) {
  Simulation simulation(std::move(scene));
  simulation.advanceTo(3);
  return outcomeOf(simulation, shift);
}

TEST(FloatingOrigin, DistanceChangesNoBit) {
  const std::vector<dvec3> expected = outcomeOf(tumble());
  for (const dvec3& shift : {dvec3(1e9, 0, 1e9), dvec3(-12'345'677, 1e12 + 1, 3)}) {
    Scene scene = tumble(shift);
    EXPECT_EQ(outcomeOf(scene, shift), expected);
    scene.camera.position = 1e21;
    EXPECT_EQ(outcomeOf(scene, shift), expected);
  }
}

TEST(FloatingOrigin, FollowsTheAnchorInWholeUnits) {
  Scene scene = tumble();
  scene.camera.position = {steady(60 * 1000.25), 0.7, 9};
  Simulation simulation(scene);
  simulation.advanceTo(4.0 / 60);
  EXPECT_EQ(simulation.rebases(), 0);
  simulation.step();
  EXPECT_EQ(simulation.origin().position, WidePoint(5001, 1, 9));

  scene.nodes[0].name = scene.simulation.anchor = "first";
  scene.simulation.rebaseDistance = 2;
  EXPECT_EQ(Simulation(scene).origin().position, WidePoint(0, 4, 0));
  scene.simulation.rebaseDistance = 0;
  EXPECT_EQ(Simulation(scene).rebases(), 0);
}

TEST(FloatingOrigin, TenThousandRebasesAddNoError) {
  Simulation simulation(tumble());
  std::mt19937 random(1);
  while (simulation.time() < 3) {
    for (int rebase = 0; rebase < 60; ++rebase) {
      const auto next = [&] { return std::ldexp(static_cast<double>(random()), rebase - 30); };
      simulation.follow({.position = {rebase % 2 == 0 ? 5000 + next() : -5000, next(), -next()}});
    }
    simulation.step();
  }
  EXPECT_GT(simulation.rebases(), 10'000);
  EXPECT_EQ(outcomeOf(simulation), outcomeOf(tumble()));
}

TEST(FloatingOrigin, BodiesCreepAnywhereAndMoveIntoNearerFrames) {
  const dvec3 far(1.135e17, 0, 0);
  Scene scene{.nodes = {ballAt(far, {.velocity = {1e-4, 0, 0}})}, .simulation = {.gravity = 0}};
  for (const int frame : {kWorldFrame, 0}) {
    Simulation simulation(scene);
    while (simulation.time() < 1) {
      simulation.step();
      const BodyStatus body = simulation.body(0);
      ASSERT_LT(glm::distance(body.position.from(far), dvec3(1e-4 * simulation.time(), 0, 0)),
                1e-6);
      ASSERT_LT(glm::distance(body.velocity, dvec3(1e-4, 0, 0)), 1e-10);
      ASSERT_EQ(body.frame, frame);
    }
    scene.frames = {{.name = "star", .offset = far + dvec3(1e9), .rotation = {10, 20, 30}}};
  }
}

TEST(Playback, GivesTheSameBitsAtAnyRate) {
  const Scene scene = tumble();
  const WidePoint expected = Playback().motionAt(scene, 2.51).nodes.at(5).placement.translation;
  Playback playback;
  for (const double fps : {7.0, 144.0}) {
    for (int frame = 0; frame < 2.5 * fps; ++frame) playback.motionAt(scene, frame / fps);
    EXPECT_EQ(playback.motionAt(scene, 2.51).nodes.at(5).placement.translation, expected);
  }
}

TEST(Playback, InterpolatesAndNoticesChanges) {
  const test::ScratchFolder folder;
  const auto floorAt = [&](int height) {
    return folder.write("a.glsl",
                        fmt::format("float field(vec3 p) {{ return p.y - {}.0; }}", height));
  };
  Scene scene{.nodes = {ballAt({0, 3, 0}, {.velocity = {6, 0, 0}}), {.field = {floorAt(0)}}}};
  Playback playback;
  const auto placeAt = [&](double time) {
    return playback.motionAt(scene, time).nodes.at(0).placement.translation.coarse;
  };
  EXPECT_EQ(placeAt(-1), dvec3(0, 3, 0));
  EXPECT_NEAR(placeAt(0.107).x, 6 * 0.107, 1e-6);
  EXPECT_NEAR(placeAt(3).y, 0.5, 1e-4);
  floorAt(1);
  EXPECT_NEAR(placeAt(3).y, 1.5, 1e-4);
  scene.nodes[0].scale = 2;
  EXPECT_NEAR(placeAt(3).y, 2, 1e-4);
}

Scene framedTumble(double height) {
  Scene scene = tumble();
  scene.frames = {{.name = "hill", .offset = {0.1, height, 0}}};
  scene.nodes.back().frame = "hill";
  scene.camera.position.x = steady(1e4);
  return scene;
}

TEST(Snapshot, LetsAnotherProcessGoOnAlike) {
  // The other process is this program started afresh, which runs the test up to EXPECT_EXIT.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  constexpr const char* kVariable = "FARFIELD_TEST_SNAPSHOT";
  std::optional<test::ScratchFolder> folder;
  Simulation simulation(framedTumble(0));
  if (std::getenv(kVariable) == nullptr) {
    simulation.advanceTo(1);
    simulation.push(2, {1, 2, 3});
    setenv(kVariable, folder.emplace().write("snapshot", simulation.save()).c_str(), 1);
  }
  const auto goOn = [&] {
    Simulation peer(framedTumble(-3));
    peer.restore(readFile(std::getenv(kVariable)));
    peer.advanceTo(3);
    writeFileAtomically(std::getenv(kVariable), peer.save());
    std::_Exit(0);
  };
  EXPECT_EXIT(goOn(), testing::ExitedWithCode(0), "");
  unsetenv(kVariable);
  simulation.advanceTo(3);
  EXPECT_GT(simulation.rebases(), 3);
  EXPECT_TRUE(readFile(*folder / "snapshot") == simulation.save());
}

TEST(Snapshot, IsRefusedIfDamagedOrForeign) {
  Simulation simulation(framedTumble(0));
  simulation.step();
  const std::string saved = simulation.save();
  const auto errorFor = [&](const std::string& bytes) {
    return test::errorOf([&] { simulation.restore(bytes); });
  };
  for (std::size_t index = 0; index < saved.size(); index += 7) {
    std::string changed = saved;
    changed[index] ^= 1;
    ASSERT_THAT(errorFor(changed), HasSubstr("snapshot"));
    ASSERT_THAT(errorFor(saved.substr(0, index)), HasSubstr("snapshot"));
  }
  EXPECT_THAT(errorFor(Simulation(Scene()).save()), HasSubstr("has 0 bodies"));
  EXPECT_THAT(errorFor(Simulation(tumble()).save()), HasSubstr("other names"));
  EXPECT_TRUE(simulation.save() == saved);
}

TEST(Simulation, RefusesBadInput) {
  Simulation simulation({.nodes = {ballAt({}), kGround}});
  EXPECT_THAT(test::errorOf([&] { simulation.body(1); }), HasSubstr("not a body"));
  EXPECT_THAT(test::errorOf([&] { simulation.push(0, dvec3(NAN)); }), HasSubstr("at most"));
  EXPECT_THAT(test::errorOf([&] { simulation.advanceTo(1e9); }), HasSubstr("the limit is"));
  EXPECT_THAT(test::errorOf([&] { simulation.follow({.frame = 3}); }), HasSubstr("frame 3"));
  const Scene needle = parseScene("[[node]]\nbody = { shape = 'capsule', height = 90 }");
  EXPECT_THAT(test::errorOf([&] { Simulation{needle}; }), HasSubstr(":1: a capsule's height"));
}

}  // namespace
}  // namespace farfield
