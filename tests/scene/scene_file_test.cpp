#include "scene/scene_file.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <cmath>

#include "core/files.hpp"
#include "scene/schema.hpp"
#include "scene/validate.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;
using test::errorOf;
using testing::ElementsAre;
using testing::HasSubstr;

fs::path storedScene() { return test::sourceDirectory() / "tests/scene/format1/every_key.toml"; }

std::vector<std::string> everyKey() {
  std::vector<std::string> keys;
  const auto add = [&]<class... Tables>() {
    (schema::forEachEntry<Tables>([&](const auto& entry) { keys.emplace_back(entry.key); }), ...);
  };
  add.operator()<Scene, Frame, Camera, Sun, ShaderUse, MeshUse, Fog, Light, Node, Terrain, Stroke,
                 Waypoint, Dive, Body, Attractor, SimulationSettings, RenderSettings>();
  return keys;
}

TEST(SceneFile, AnEmptyFileIsTheDefaultScene) {
  EXPECT_EQ(parseScene(""), Scene{});
  EXPECT_EQ(formatScene({}), "format = 1\n");
}

TEST(SceneFile, FormatOneStillOpens) {
  const Scene scene = loadScene(storedScene());
  EXPECT_EQ(scene.frames[1].offset.at(0).x, 2.5e20);
  EXPECT_EQ(scene.camera.position.at(6), glm::dvec3(1, 3, 8.5));
  EXPECT_EQ(scene.camera.roll.at(1), 45);
  EXPECT_EQ(scene.camera.projection, Projection::Orthographic);
  EXPECT_EQ(scene.lights[1].type, LightType::Rectangle);
  EXPECT_FALSE(scene.lights[0].shadows);
  EXPECT_TRUE(fs::equivalent(scene.nodes[0].field.name, storedScene().parent_path() / "blob.glsl"));
  EXPECT_EQ(scene.nodes[0].field.params.at("radius"), Argument(0.8));
  EXPECT_EQ(scene.nodes[0].rim, Vector(0.2));
  EXPECT_EQ(scene.nodes[1].op, Combine::Subtract);
  EXPECT_THAT(scene.nodes[2].warps,
              ElementsAre(ShaderUse{"mirror"}, ShaderUse{"twist", {{"rate", 20}}}));
  EXPECT_THAT(scene.nodes[3].terrain->strokes,
              ElementsAre(Stroke{Brush::Dig, {2, 0, 1}, 1.5, 0.3, {{0.3, 0.2, 0.1}}}));
  EXPECT_EQ(scene.render.size, (Extent{96, 54}));
  EXPECT_EQ(scene.render.view, View::Normals);
}

TEST(SceneFile, EveryKeyIsInTheManual) {
  const std::string manual = readText(test::sourceDirectory() / "docs/scenes.md");
  for (const std::string& key : everyKey()) {
    EXPECT_TRUE(manual.find('`' + key + '`') != std::string::npos ||
                manual.find('[' + key + ']') != std::string::npos)
        << key;
  }
}

TEST(SceneFile, SavingElsewhereKeepsPathsWorking) {
  const test::ScratchFolder folder;
  folder.write("a/blob.glsl", "");
  const Scene scene = loadScene(folder.write("a/scene.toml", readText(storedScene())));
  saveScene(scene, folder / "b/c/copy.toml");
  EXPECT_THAT(readText(folder / "b/c/copy.toml"), HasSubstr("field = \"../../a/blob.glsl\""));
  EXPECT_EQ(loadScene(folder / "b/c/copy.toml"), scene);
}

TEST(SceneFile, ReadsFilesAsPeopleSaveThem) {
  const test::ScratchFolder folder;
  folder.write("my shaders/Blob.GLSL", "");
  const Scene clean = loadScene(folder.write(
      "clean.toml",
      "[render]\nsteps = 64\n[[node]]\nfield = 'my shaders/Blob.GLSL'\nop = 'morph'\nblend = 1.0"));
  EXPECT_EQ(loadScene(folder.write("windows.toml",
                                   "\xEF\xBB\xBF[render]\r\nsteps = 64.0\r\n[[node]]\r\nfield = "
                                   "'.\\my shaders\\Blob.GLSL'\r\nop = 'Morph'\r\nblend = 1\r\n")),
            clean);
}

TEST(SceneFile, ParametersTakeEveryFormAndKnowTheirLines) {
  const Scene scene = parseScene(R"([[node]]
    field = "box"
    [node.params]
    on = [true, false]
    pair = { keys = [[0, [1, 2]], [2, [3, 6]]] })");
  const ShaderUse& field = scene.nodes[0].field;
  EXPECT_EQ(field.origin.line, 2);
  EXPECT_EQ(field.params.at("on"), Argument({1, 0}));
  EXPECT_EQ(field.params.at("pair").components.at(1).at(1), 4);
  EXPECT_EQ(field.params.at("pair").origin.line, 5);
}

TEST(SceneFile, LeavesTheProbeTableAlone) { EXPECT_EQ(parseScene("[probe]\nany = 1"), Scene{}); }

TEST(SceneFile, ErrorsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[camera]\npostion = 1", "2: unknown key 'postion' in 'camera'; did you mean 'position'?"},
      {"[[nodes]]", "1: unknown key 'nodes'; did you mean 'node'?"},
      {"[node]", "1: 'node' must be a list of tables: head each with double brackets"},
      {"[[camera]]", "1: 'camera' must be a table, not a list of 1"},
      {"[camera]\nfov = '55'", "2: 'fov' must be a number or a curve, not the string \"55\""},
      {"[camera]\nfov = nan", "2: 'fov' must be a finite number, not nan"},
      {"[camera]\nposition = [0,\n-inf, 0]", "3: 'position' must be a finite number, not -inf"},
      {"[camera]\nfov = 180", "2: 'fov' must be at most 179, not 180"},
      {"[camera]\nnear = { keys = [[0, 1], [1, 0]] }", "2: 'near' must be more than 0, not 0"},
      {"[camera]\nposition = 1", "2: 'position' must be three numbers, [x, y, z], not 1"},
      {"[camera]\nposition = [0, 0, 0]", "2: the camera's 'position' and 'look_at' are the same"},
      {"[camera]\nprojection = 'ortographic'", "2: unknown projection 'ortographic'; did you mean"},
      {"[camera]\nroll = { key = [] }", "2: unknown key 'key' in 'roll'; did you mean 'keys'?"},
      {"[camera]\nroll = { keys = [] }", "2: a curve needs 'keys'"},
      {"[camera]\nroll = { keys = [0, 1] }", "2: write each key as [time, value]"},
      {"[camera]\nroll = { keys = [[1, 0], [0, 1]] }", "2: a curve's keys must be in increasing"},
      {"[camera]\nroll = { keys = [[0, [1, 2]]] }", "2: each key of 'roll' takes one number"},
      {"[camera]\nup = { keys = [[0, [1, 2, 3]], [1, 2]] }", "2: every key of 'up' needs a value"},
      {"[sun]\ndirection = [0, 0, 0]", "2: 'direction' is [0, 0, 0], which points nowhere"},
      {"[sun]\ncolor = [1, 1]", "2: 'color' must be one number or three, not a list of 2"},
      {"[render]\nsteps = 1.5", "2: 'steps' must be a whole number, not 1.5"},
      {"[render]\ndownscale = 3", "2: 'downscale' must be 1, 2 or 4, not 3"},
      {"[render]\nsize = [0, 10]", "2: 'size' must be at least 1, not 0"},
      {"[[node]]\nparams = { a = 1 }", "2: 'params' needs a 'field' beside it"},
      {"[[node]]\nparams = { a = [] }", "2: 'a' must be one to four numbers, not 0"},
      {"[[node]]\nfield = 'box'\nterrain = {}", "3: a node has a field or terrain, not both"},
      {"[[node]]\nwarps = [{}]", "2: a warp needs a 'name'"},
      {"[[node]]\nop = 'morph'\nblend = 2", "3: 'blend' must be at most 1, not 2"},
      {"[[node]]\n[[node.terrain.strokes]]\nradius = -1", "3: 'radius' must be more than 0"},
      {"[[frame]]\nname = 'sol'\n[camera]\nframe = 'Sol'",
       "4: unknown frame 'Sol'; did you mean 'sol'?"},
      {"[[node]]\nname = 'a'\n[[node]]\nname = 'a'",
       "4: another node is already named 'a', on line 2"},
      {"[[light]]\nparent = 'a'", "2: unknown node 'a'"},
      {"[[frame]]\nname = 'a'\nparent = 'b'\n[[frame]]\nname = 'b'\nparent = 'a'",
       "3: the frames' parents form a cycle: a -> b -> a"},
      {"[[frame]]\nname = 'f'\n[[node]]\nname = 'a'\n[[node]]\nparent = 'a'\nframe = 'f'",
       "7: a child is in its parent's frame"},
      {"added_later = 1\nformat = 2", "2: this scene is in format 2"},
      {"\nfov = = 1", "2: not valid TOML"},
      {std::string(5000, '.'), "1: a dotted key may have at most"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(errorOf([&] { parseScene(text, "s.toml"); }), HasSubstr("s.toml:" + message));
  }
}

TEST(SceneFile, AMissingShaderSuggestsItsNeighbour) {
  const test::ScratchFolder folder;
  folder.write("marble.glsl", "");
  const fs::path path = folder.write("s.toml", "[[node]]\nmaterial = 'marbel.glsl'");
  EXPECT_THAT(errorOf([&] { loadScene(path); }),
              testing::MatchesRegex(".*s.toml:2: cannot find .*did you mean 'marble.glsl'\\?"));
}

TEST(SceneFile, ABadSceneDoesNotReplaceAGoodFile) {
  const test::ScratchFolder folder;
  const fs::path path = folder.write("s.toml", "# good");
  EXPECT_THAT(errorOf([&] { saveScene({.camera = {.fov = NAN}}, path); }), HasSubstr("finite"));
  EXPECT_THAT(errorOf([&] { saveScene({.nodes = {{.name = "\xFF"}}}, path); }), HasSubstr("utf-8"));
  EXPECT_EQ(readText(path), "# good");
}

double anyAllowedDouble() {
  const auto anyBits = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
  const double value = *rc::gen::oneOf(
      rc::gen::map(anyBits, [](std::uint64_t bits) { return std::bit_cast<double>(bits); }),
      rc::gen::arbitrary<double>(), rc::gen::element(0.0, -0.0, 5e-324, 0x1p53 + 2, 0x1p63, 1e15));
  return std::abs(value) <= schema::kLargestNumber ? value : -0.0;
}

RC_GTEST_PROP(SceneFile, KeepsEveryBitOfEveryNumber, ()) {
  const auto numbersIn = [](const Scene& scene) {
    const glm::dvec3 offset = scene.frames.at(0).offset.at(0);
    const Key key = scene.nodes.at(0).position.y.curve().keys.at(0);
    return std::bit_cast<std::array<std::uint64_t, 6>>(
        std::array{offset.x, offset.y, offset.z, scene.camera.roll.at(0), key.time, key.value});
  };
  const Curve curve{
      {{anyAllowedDouble(), anyAllowedDouble()}}, Interpolation::Step, Extension::Loop};
  const Scene scene{
      .frames = {{.offset = {anyAllowedDouble(), anyAllowedDouble(), anyAllowedDouble()}}},
      .camera = {.roll = anyAllowedDouble()},
      .nodes = {{.position = {0, curve, 0}}}};
  const Scene loaded = parseScene(formatScene(scene));
  RC_ASSERT(loaded == scene);
  RC_ASSERT(numbersIn(loaded) == numbersIn(scene));
}

RC_GTEST_PROP(SceneFile, NamesStayText, ()) {
  const std::string name = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127)) + "é";
  const Scene scene{.sky = {"night", {{name, {1, 2}}}},
                    .nodes = {{.name = name, .material = {"paint", {{name, 3}}}}}};
  RC_ASSERT(parseScene(formatScene(scene)) == scene);
}

TEST(Validate, ResolvesNamesListedInAnyOrder) {
  const SceneLinks links = validate(loadScene(storedScene()));
  EXPECT_THAT(links.frameParents, ElementsAre(1, -1));
  EXPECT_THAT(links.frameOrder, ElementsAre(1, 0));
  EXPECT_THAT(links.nodeParents, ElementsAre(2, 2, -1, -1, -1));
  EXPECT_THAT(links.nodeOrder, ElementsAre(2, 0, 1, 3, 4));
  EXPECT_THAT(links.nodeFrames, ElementsAre(0, 0, 0, 0, -1));
  EXPECT_THAT(links.lightParents, ElementsAre(0, -1));
  EXPECT_THAT(links.lightFrames, ElementsAre(0, 0));
  EXPECT_EQ(links.cameraFrame, 0);
}

TEST(Validate, CatchesACurveThatContinuesOutOfRange) {
  const Scene scene{
      .camera = {.fov = Curve{{{0, 50}, {1, 60}}, Interpolation::Linear, Extension::Continue}}};
  EXPECT_NO_THROW(validate(scene, 12));
  EXPECT_EQ(errorOf([&] { validate(scene, 13); }),
            "'fov' must be at most 179, but its curve reaches 180 at 13 s");
}

TEST(Validate, StatesItsLimits) {
  EXPECT_EQ(errorOf([] { validate({.lights = std::vector<Light>(1025)}); }),
            "'light' has 1025 entries; the limit is 1024");
  const std::vector<Node> volumes(kMaxTerrainVolumes + 1, {.terrain = Terrain{}});
  EXPECT_THAT(errorOf([&] { validate({.nodes = volumes}); }), HasSubstr("too many terrain"));
}

TEST(Validate, FollowsAChainOfTenThousandParents) {
  constexpr int kCount = 10'000;
  std::string text;
  for (int i = 0; i < kCount; ++i) {
    text += fmt::format("[[node]]\nname = 'n{}'\nparent = 'n{}'\n", i, i + 1);
  }
  text += fmt::format("[[node]]\nname = 'n{}'\n", kCount);
  EXPECT_EQ(validate(parseScene(text)).nodeOrder.front(), kCount);
  EXPECT_THAT(errorOf([&] { parseScene(text + "parent = 'n0'"); }), HasSubstr("n8 -> ... -> n0"));
}

}  // namespace
}  // namespace farfield
