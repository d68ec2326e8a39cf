#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "core/files.hpp"
#include "gl/window.hpp"
#include "scene/poser.hpp"
#include "scene/scene_file.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"
#include "viewer/document.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/origin_tracker.hpp"
#include "viewer/pacing.hpp"
#include "viewer/pilot.hpp"
#include "viewer/profile.hpp"
#include "viewer/resolution.hpp"

namespace farfield::viewer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Pacing, ACheapFrameEveryThirdRefreshIsTheDisplaysDoing) {
  const Pace pace{.cost = 8.2, .wait = 41.8};
  EXPECT_EQ(describeRate(pace), "20 fps (8.2 ms/frame)");
  EXPECT_EQ(displayPacing(pace, 60), 3);
  EXPECT_EQ(displayPacing({.cost = 5, .wait = 33.3}, 60), 2);
  EXPECT_THAT(diagnosePacing(pace, 60), HasSubstr("display is pacing"));
  EXPECT_THAT(diagnosePacing(pace, 60), HasSubstr("--vsync"));
}

TEST(Pacing, NothingElseIsBlamedOnTheDisplay) {
  for (const Pace pace : {Pace{48, 2}, {18, 15.3}, {30, 33.3}, {0.2, 16.5}, {1, 40.5}, {0, 0}}) {
    EXPECT_EQ(diagnosePacing(pace, 60), "") << pace.cost << " + " << pace.wait;
  }
  EXPECT_FALSE(displayPacing({8.2, 41.8}, 0));
}

TEST(Pacing, FramesAreAveragedAndRanked) {
  PaceMeter meter;
  EXPECT_FALSE(meter.add({100, 200}));
  EXPECT_EQ(meter.add({200, 100}).value().cost, 150);
  EXPECT_FALSE(meter.add({1, 1}));

  std::vector<Pace> frames;
  for (int i = 100; i > 0; --i) frames.push_back({1, 1.0 * i});
  EXPECT_THAT(tabulatePaces(frames, 0), HasSubstr("p90        91.00     90.00      1.00"));
  EXPECT_EQ(percentile({3, 1, 2}, 0), 1);
  EXPECT_EQ(percentile({3, 1, 2}, 50), 2);
}

TEST(Pacing, AnUnsupportedModeFallsBackToOn) {
  EXPECT_EQ((gl::SwapControl{true, true}.applied(Vsync::Adaptive)), Vsync::Adaptive);
  EXPECT_EQ((gl::SwapControl{true, false}.applied(Vsync::Adaptive)), Vsync::On);
  EXPECT_EQ((gl::SwapControl{true, false}.applied(Vsync::Off)), Vsync::Off);
  EXPECT_EQ(gl::SwapControl().applied(Vsync::Off), Vsync::On);
  EXPECT_EQ(describeVsync(Vsync::Off, Vsync::On), "vsync: on (this driver does not support off)");
}

TEST(Resolution, SettlesWithinTheBudgetAndStaysThere) {
  for (const double whole : {5.0, 55.0, 300.0, 4000.0}) {
    for (Resolution resolution : {Resolution(1), Resolution(16)}) {
      const auto cost = [&] { return 2 + whole / resolution.divisor() / resolution.divisor(); };
      for (int i = 0; i < 20; ++i) resolution.record(cost());
      const int settled = resolution.divisor();
      EXPECT_LE(cost(), 60);
      EXPECT_TRUE(settled == 1 || cost() > 10) << whole;
      for (const double spike : {1, 100, 1, 1}) resolution.record(spike * cost());
      EXPECT_EQ(resolution.divisor(), settled) << whole;
    }
  }
  EXPECT_EQ(divided({1280, 3}, 16), (Extent{80, 1}));
}

TEST(FileWatch, ReportsAChangeOnceWhenTheWritingHasStopped) {
  const test::ScratchFolder folder;
  FileWatch watch;
  watch.add(folder.write("still", ""));
  watch.add(folder / "new");
  folder.write("new", "half");
  EXPECT_THAT(watch.poll(), IsEmpty());
  folder.write("new", "the whole");
  watch.add(folder / "new");
  EXPECT_THAT(watch.poll(), IsEmpty());
  EXPECT_THAT(watch.poll(), ElementsAre(folder / "new"));
  EXPECT_THAT(watch.poll(), IsEmpty());
}

TEST(Profile, AveragesLikeFramesAndTracesThemAll) {
  Profile profile;
  profile.add({100, {{"march", 90}, {"a\"b", 9}}}, {8, 8});
  profile.add({200, {{"march", 2}, {"a\"b", 1}}}, {4, 4});
  profile.add({300, {{"march", 4}, {"a\"b", 1}}}, {4, 4});
  EXPECT_EQ(profile.averages().at(0).milliseconds, 3);
  EXPECT_THAT(profile.trace(),
              HasSubstr(R"({"name":"frame 4x4","ph":"X","pid":1,"tid":1,"ts":200000,"dur":5000})"));
  EXPECT_THAT(profile.trace(),
              HasSubstr(R"("a\"b","ph":"X","pid":1,"tid":1,"ts":204000,"dur":1000})"));
}

TEST(Document, NeverReplacesWhatAPersonWrote) {
  const test::ScratchFolder folder;
  const std::string written = "# Mine.\n[camera]\nfov = 30\n";
  folder.write("a_edited_1.toml", "# Also mine.");
  Document document(folder.write("a.toml", written));
  for (const double fov : {40, 50}) {
    document.scene().camera.fov = fov;
    ASSERT_EQ(document.save(), folder / "a_edited_2.toml");
    EXPECT_EQ(loadScene(folder / "a_edited_2.toml").camera.fov, fov);
  }
  EXPECT_EQ(readFile(folder / "a.toml"), written);

  Document copy(folder / "a_edited_2.toml");
  EXPECT_EQ(copy.save(), copy.file());
  folder.write("a_edited_2.toml", readFile(copy.file()) + "# A note.\n");
  EXPECT_NE(copy.save(), copy.file());
}

TEST(Document, ReloadingLosesNoEdits) {
  const test::ScratchFolder folder;
  Document document(folder.write("a.toml", ""));
  document.scene().camera.fov = 40;
  folder.write("a.toml", "\n[camra]");
  EXPECT_THAT(test::errorOf([&] { document.reload(); }), HasSubstr("a.toml:2"));
  EXPECT_EQ(document.scene().camera.fov, 40);
  folder.write("a.toml", "camera.fov = 20");
  EXPECT_EQ(loadScene(document.reload()).camera.fov, 40);
  EXPECT_EQ(document.scene().camera.fov, 20);
}

TEST(Document, RescuedEditsReplaceNothingThatWasSaved) {
  const test::ScratchFolder folder;
  Document document(folder.write("a.toml", "# Mine."));
  EXPECT_EQ(document.rescueEdits(), "");
  document.scene().camera.fov = 40;
  const auto kept = document.save();
  document.scene().camera.fov = 50;
  EXPECT_EQ(loadScene(document.rescueEdits()).camera.fov, 50);
  folder.write("a.toml", "camera.fov = 20");
  EXPECT_EQ(loadScene(document.reload()).camera.fov, 50);
  EXPECT_EQ(loadScene(kept).camera.fov, 40);
}

/// Where the first node is as the pilot sees it: right, up and forward.
glm::dvec3 seenBy(const Pilot& pilot, Scene scene) {
  pilot.applyTo(scene);
  const PosedScene posed = Poser().pose(parseScene(formatScene(scene)), 0);
  return posed.eyeFromNode[0].translation *
         glm::dmat3(posed.camera.right, posed.camera.up, posed.camera.forward);
}

Pilot pilotOf(const Scene& scene) { return {scene, Poser().pose(scene, 0), 0}; }

auto isAt(double x, double y, double z) {
  const auto miss = [=](const glm::dvec3& point) { return glm::distance(point, {x, y, z}); };
  return testing::ResultOf(miss, testing::Lt(1e-6));
}

TEST(Pilot, TurnsMovesAndOrbits) {
  const Scene scene{.camera = {.position = {0, 0, 4}}, .nodes = {{}}};
  Pilot pilot = pilotOf(scene);
  pilot.orbit({70, 200});
  pilot.orbit({-10, -30});
  EXPECT_THAT(seenBy(pilot, scene), isAt(0, 0, 4));
  pilot.move({1, 2, 3});
  EXPECT_THAT(seenBy(pilot, scene), isAt(-1, -2, 1));

  pilot = pilotOf(scene);
  pilot.approach(0.5);
  pilot.turn({90, 0});
  EXPECT_THAT(seenBy(pilot, scene), isAt(-2, 0, 0));
  pilot.turn({-90, 30});
  EXPECT_THAT(seenBy(pilot, scene), isAt(0, -1, std::sqrt(3)));
}

TEST(Pilot, RidesTheCamerasParent) {
  const Scene scene{.camera = {.parent = "ship", .position = {0, 0, 4}},
                    .nodes = {{.name = "ship", .rotation = {10, 20, 30}, .scale = 2}}};
  Pilot pilot = pilotOf(scene);
  pilot.move({1, 0, 3});
  EXPECT_THAT(seenBy(pilot, scene), isAt(-1, 0, 5));
}

TEST(Pilot, CrossesAGalaxyAndArrivesToAMicrometre) {
  const Scene scene{
      .frames = {{.name = "far", .offset = {0, 0, -2.5e20}, .rotation = {0, 40, 0}, .scale = 1e-3}},
      .camera = {.position = {0, 0, 4}},
      .nodes = {{.frame = "far"}}};
  Pilot pilot = pilotOf(scene);
  pilot.move({0, 0, 1e20});
  pilot.move({0, 0, 1.5e20});
  pilot.move({0, 0.001, 1});
  EXPECT_THAT(seenBy(pilot, scene), isAt(0, -0.001, 3));
  pilot.changeFrame(scene, 0);
  EXPECT_THAT(seenBy(pilot, scene), isAt(0, -0.001, 3));
  EXPECT_FALSE(pilot.fits(Scene()));
}

TEST(Pilot, SpeedFollowsTheClearance) {
  EXPECT_DOUBLE_EQ(strideFor(1e20, 2, 0.01), 2e18);
  EXPECT_DOUBLE_EQ(strideFor(1e-3, 2, 0.01), 2e-5);
  EXPECT_LT(strideFor(1, 50, 10), 1);
  EXPECT_GT(strideFor(0, 2, 0.01), 0);
}

TEST(OriginTracker, FollowsTheCameraInSteps) {
  Scene scene{.frames = {{.name = "sol"}, {.name = "floo", .parent = "sol"}},
              .camera = {.frame = "floo"},
              .simulation = {.rebaseDistance = 100}};
  OriginTracker tracker;
  const auto visit = [&](double x) {
    scene.camera.position = {x, 0, 0};
    tracker.follow(scene, scene, Poser().pose(scene, 0), 0, {});
    return tracker.whereabouts();
  };
  const Whereabouts first = visit(1000);
  EXPECT_EQ(first.frame, "floo");
  EXPECT_EQ(first.depth, 2);
  EXPECT_FALSE(first.secondsSinceRebase);
  EXPECT_EQ(visit(1070).toNextRebase, 30);
  const Whereabouts last = visit(1101);
  EXPECT_EQ(last.origin, glm::dvec3(1101, 0, 0));
  EXPECT_EQ(last.rebases, 1);
  EXPECT_TRUE(last.secondsSinceRebase);
}

}  // namespace
}  // namespace farfield::viewer
