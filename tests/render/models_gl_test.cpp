#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "render/mesh_models.hpp"
#include "scene/model_scene.hpp"
#include "support/corpus.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;

Node morphing(mesh::Primitive primitive, const std::filesystem::path& material) {
  Node node = nodeOf(std::move(primitive));
  node.name = "it";
  node.material = {material.string()};
  return node;
}

TEST(Morphing, DisplacesVerticesAndRebuildsNormals) {
  const ScratchFolder folder;
  const auto file = folder.write("bowl.glsl", R"(
      uniform float depth = 0.0;
      void displace(inout Vertex v) { v.position.z += depth * time * dot(v.rest, v.rest); })");
  Scene scene = unlitScene({morphing(card(2.5, 80), file)});
  scene.nodes[0].material.params = {{"depth", 0.1}};
  for (const Pixel& pixel : pixelsOf(scene, {24, 24}, 3)) {
    const glm::dvec2 at = pixel.ray.origin;
    ASSERT_NEAR(pixel.position.z, 0.3 * glm::dot(at, at), 1e-3) << pixel;
    ASSERT_TRUE(isNear(pixel.normal, glm::normalize(glm::dvec3(-0.6 * at, 1)), 0, 0.003)) << pixel;
  }
  // It is culled where it ends up, and not where it rests.
  scene.nodes[0].position = {0, 0, 5};
  scene.nodes[0].material.params = {{"depth", -2}};
  EXPECT_FALSE(pixelsOf(scene, {8, 8}, 1)[0].isSky());

  scene.nodes[0].material.params = {{"depth", 1e30}};
  EXPECT_THAT(errorOf([&] { pictureOf(scene, {1, 1}, 1); }),
              HasSubstr("bowl.glsl has moved a vertex to"));
}

TEST(Morphing, TearsNoSeamAndKeepsSharpEdges) {
  Scene scene = unlitScene({morphing(mesh::cube(), "ripple")});
  const mesh::Primitive rest = mesh::cube();
  const mesh::Primitive moved = Renderer(device()).shapesOf(scene, "it", 0.3).at(0).primitive;
  for (std::size_t a = 0; a < rest.positions.size(); ++a) {
    EXPECT_NE(moved.positions[a], rest.positions[a]);
    EXPECT_GT(glm::dot(moved.normals[a], rest.normals[a]), 0.99);
    for (std::size_t b = 0; b < a; ++b) {
      EXPECT_EQ(moved.positions[a] == moved.positions[b], rest.positions[a] == rest.positions[b]);
    }
  }
}

TEST(Morphing, ASimulationSeesItsNeighboursAsTheyWereAStepAgo) {
  // A bump hops one edge in each step, and state counts the steps.
  const ScratchFolder folder;
  const auto file = folder.write("hop.glsl", R"(
      void simulate(inout Vertex v) {
        bool raised = v.rest.x < -0.49;
        for (int i = 0; i < v.neighbors; ++i) raised = raised || neighbor(i).position.y > 0.0;
        v.state.x += 1.0;
        if (raised) v.position.y = v.state.x + v.previous.y;
      })");
  Scene scene = unlitScene({morphing(mesh::plane(10), file)});
  scene.nodes[0].mesh.rate = 10;
  Renderer renderer(device());
  const MeshShape shape = renderer.shapesOf(scene, "it", 0.4).at(0);
  const std::array now{6, 6, 4, 4, 0, 0, 0, 0, 0, 0, 0};
  const std::array before{4, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0};
  for (std::size_t i = 0; i < shape.previous.size(); ++i) {
    ASSERT_EQ(shape.primitive.positions[i].y, now[i % 11]) << i;
    ASSERT_EQ(shape.previous[i].y, before[i % 11]) << i;
  }
  EXPECT_EQ(scene.nodes[0].mesh.model->primitives[0].positions[0].y, 0);
  EXPECT_THAT(errorOf([&] { renderer.shapesOf(scene, "it", 1e9); }), HasSubstr("steps at once"));
  EXPECT_THAT(errorOf([&] { renderer.shapesOf(scene, "that"); }), HasSubstr("no node 'that'"));
}

TEST(Morphing, AWavesSourceShakesOneAndAHalfTimesASecond) {
  Scene scene = unlitScene({morphing(mesh::plane(8), "wave")});
  scene.nodes[0].material.params = {{"source", 0}};
  Renderer renderer(device());
  for (const double time : {0.5, 1.0, 1.5}) {
    const glm::vec3 middle = renderer.shapesOf(scene, "it", time).at(0).primitive.positions[40];
    EXPECT_NEAR(middle.y, 0.08 * std::sin(540 * kDegree * time), 0.02) << time;
  }
}

TEST(Morphing, AWaveTravelsAtItsSpeedInEveryDirection) {
  constexpr int kCells = 80;
  Scene scene = unlitScene({morphing(mesh::plane(kCells), "wave")});
  scene.nodes[0].material.params = {{"source", 0}, {"radius", 0.03}, {"speed", 0.25}};
  Renderer renderer(device());
  for (const double time : {0.8, 1.6}) {
    const mesh::Primitive sheet = renderer.shapesOf(scene, "it", time).at(0).primitive;
    for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, -1}, {1, 1}, {1, -1}}) {
      double front = 0;
      for (int i = 0; i <= kCells / 2; ++i) {
        const glm::ivec2 at = kCells / 2 + i * way;
        const glm::vec3 position = sheet.positions[at.y * (kCells + 1) + at.x];
        if (std::abs(position.y) > 0.002) front = std::hypot(position.x, position.z);
      }
      EXPECT_NEAR(front, 0.02 + 0.25 * time, 0.025) << time << ' ' << way.x << ' ' << way.y;
    }
  }
}

TEST(Morphing, APictureDependsOnItsTimeAloneAndASteadyFrameAllocatesNothing) {
  Scene scene = unlitScene({morphing(mesh::plane(40), "wave")});
  scene.camera = {.position = {0, 0.6, 0.8}};
  scene.sun.intensity = 1;
  Renderer renderer(device());
  const auto draw = [&](double time) {
    return renderer.render(scene, {.size = {48, 32}, .time = time, .keepLayers = true});
  };
  const Picture expected = pictureOf(scene, {48, 32}, 0.7);
  for (const double time : {0.1, 0.2, 0.3, 0.4, 0.5}) draw(time);
  const gl::Counters before = device().counters();
  EXPECT_FALSE(areIdentical(draw(0.6), expected));
  EXPECT_TRUE(areIdentical(draw(0.7), expected));
  EXPECT_EQ(device().counters().allocations, before.allocations);
  EXPECT_LT(device().counters().dispatches - before.dispatches, 60);

  draw(0.9);
  EXPECT_TRUE(areIdentical(draw(0.7), expected));
  scene.nodes[0].material.params = {{"speed", 0.2}};
  EXPECT_TRUE(areIdentical(draw(0.8), pictureOf(scene, {48, 32}, 0.8)));
}

TEST(ModelScene, FramesAndLightsAModelOfAnySizeInAPictureOfAnyShape) {
  for (const auto& [scale, size] :
       {std::pair(1e-4, Extent{64, 36}), {1.0, {30, 64}}, {1e6, {48, 48}}}) {
    mesh::Model model = mesh::modelOf(mesh::stairs());
    model.nodes[0].placement = {.translation = glm::dvec3(70, -30, 20) * scale,
                                .scale = glm::dvec3(scale)};
    glm::ivec2 low(size.width, size.height);
    glm::ivec2 high(-1);
    double brightest = 0;
    for (const Pixel& pixel : pixelsOf(sceneShowing(nodeOf(std::move(model)).mesh, size), size)) {
      if (pixel.isSky()) continue;
      low = glm::min(low, pixel.place);
      high = glm::max(high, pixel.place);
      brightest = std::max(brightest, pixel.light.g);
    }
    EXPECT_TRUE(low.x > 0 && low.y > 0 && high.x < size.width - 1 && high.y < size.height - 1)
        << scale;
    EXPECT_GT(std::max((high.x - low.x + 1.0) / size.width, (high.y - low.y + 1.0) / size.height),
              0.8)
        << scale;
    EXPECT_NEAR(brightest, 1.25, 0.5) << scale;
  }
}

/// The meshes' own passes are held to stored hashes, which changes to the lighting leave alone.
/// ci/drivers compares those of whole frames, which this leaves beside the program.
TEST(Corpus, DrawsTheSameOnEveryDriver) {
  const std::vector<std::filesystem::path> corpus = gltfCorpus();
  if (corpus.empty()) GTEST_SKIP() << "FARFIELD_GLTF_CORPUS names no folder";
  const std::filesystem::path stored = sourceDirectory() / "tests/render/corpus_hashes.txt";
  std::map<std::string, std::string> known;
  std::istringstream lines(readText(stored));
  for (std::string hash, name; lines >> hash >> std::ws && std::getline(lines, name);)
    known[name] = hash;

  const char* const update = std::getenv("FARFIELD_UPDATE");
  const bool updates = update && std::string_view(update) == "1";
  Renderer usual(device());
  // A flat model's surfaces are not otherwise stored.
  Renderer storing(device(), {.fuseEffects = false});
  std::string surfaceHashes;
  std::string frameHashes;
  for (const std::filesystem::path& file : corpus) {
    if (mustBeRefused(file)) continue;
    const Shot shot{.size = {80, 60}, .time = 0.6, .capturePasses = true};
    const Scene scene = loadModelScene(file, shot.size);
    const Picture picture = storing.render(scene, shot);
    EXPECT_EQ(usual.render(scene, {.size = shot.size, .time = shot.time}).color, picture.color)
        << file;
    Hash surfaces;
    Hash frame;
    for (const PassOutput& output : picture.passes) {
      frame = frame.then(output.texels.bytes);
      if (output.pass.ends_with("mesh_gbuffer")) surfaces = surfaces.then(output.texels.bytes);
    }
    const std::string name = (file.parent_path().filename() / file.filename()).string();
    EXPECT_GT(std::ranges::count_if(picture.depth.pixels(), std::identity()), 100) << name;
    if (known.contains(name) && !updates) {
      EXPECT_EQ(surfaces.hex(), known[name]) << name;
    }
    surfaceHashes += fmt::format("{} {}\n", surfaces.hex(), name);
    frameHashes += fmt::format("{} {}\n", frame.hex(), name);
  }
  writeFileAtomically(programDirectory() / "corpus_frames.txt", frameHashes);
  if (updates) writeFileAtomically(stored, surfaceHashes);
}

}  // namespace
}  // namespace farfield::test
