#include "scene/open_scene.hpp"

#include <gmock/gmock.h>

#include "golden/probe.hpp"
#include "mesh/shapes.hpp"
#include "scene/mesh_library.hpp"
#include "scene/scene_file.hpp"
#include "support/errors.hpp"
#include "support/gltf_writer.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

using test::errorOf;
using testing::HasSubstr;

constexpr const char* kThreeCameras = R"(camera.fov = 10
cameras.top = { fov = 20, post = [{ effect = "chroma" }] }
cameras.lost.frame = "nowhere"
probe.shot = [{ name = "a" }, { name = "b", camera = "top" }])";

TEST(NamedCamera, TakesThePlaceOfTheUsualOne) {
  const test::ScratchFolder folder;
  const auto file = folder.write("s.toml", kThreeCameras);
  EXPECT_EQ(openScene(file, {16, 9}), parseScene("camera.fov = 10"));
  const Scene top = parseScene("camera = { fov = 20, post = [{ effect = 'chroma' }] }");
  EXPECT_EQ(openScene(file, {16, 9}, "top"), top);

  const Probe probe = loadProbe(file);
  EXPECT_FALSE(probe.shots[0].scene);
  EXPECT_EQ(probe.shots[1].scene, top);
}

TEST(NamedCamera, MistakesAreNamed) {
  const test::ScratchFolder folder;
  const auto file = folder.write("s.toml", kThreeCameras);
  EXPECT_THAT(errorOf([&] { loadScene(file, "tip"); }), HasSubstr("did you mean 'top'?"));
  EXPECT_THAT(errorOf([&] { loadScene(file, "lost"); }), HasSubstr("s.toml:3: unknown frame"));
  EXPECT_THAT(errorOf([] { parseScene("[cameras.a]\nfove = 1"); }), HasSubstr(":2: unknown key"));
  EXPECT_THAT(errorOf([] { parseScene("cameras = 1"); }), HasSubstr("'cameras' must be a table"));
}

/// Unit cubes: a wall twice the size that holds a sliding door with a knob, and a roof.
class ModelPart : public testing::Test {
 protected:
  void SetUp() override {
    test::GltfWriter writer;
    const int cube = writer.mesh(mesh::cube());
    const auto add = [&](const char* name, test::GltfWriter::Json node) {
      node.update({{"name", name}, {"mesh", cube}});
      return writer.add("nodes", node);
    };
    const int knob = add("Knob", {{"translation", {0, 0, 1}}});
    const int door = add("Door #1", {{"translation", {3, 0, 0}}, {"children", {knob}}});
    add("Wall", {{"translation", {0, 50, 0}}, {"scale", {2, 2, 2}}, {"children", {door}}});
    add("Roof", {{"translation", {0, 90, 0}}});
    writer.animation(door, "translation", {0, 2}, {3, 0, 0, 5, 0, 0});
    folder.write("set #2/kit.GLB", writer.glb());
  }

  Scene sceneWith(const std::string& part) const {
    return loadScene(folder.write("s.toml", "[[node]]\nmesh = 'set #2/kit.GLB#" + part + "'"));
  }

  Box boundsAt(const Scene& scene, double time) {
    const auto posed = library.poseOf(scene.nodes[0].mesh, time);
    return mesh::boundsOf(*posed->model, posed->pose.instances);
  }

  test::ScratchFolder folder;
  MeshLibrary library;
};

TEST_F(ModelPart, IsOneNodeAndItsChildrenAboutTheOrigin) {
  const Scene door = sceneWith("Door #1");
  EXPECT_EQ(boundsAt(door, 0).low, glm::dvec3(-1, -1, -1));
  EXPECT_EQ(boundsAt(door, 0).high, glm::dvec3(1, 1, 3));
  EXPECT_EQ(boundsAt(door, 1).center(), glm::dvec3(2, 0, 1));
  EXPECT_EQ(boundsAt(sceneWith("Roof"), 1).high, glm::dvec3(0.5));
}

TEST_F(ModelPart, IsSavedAndIsFramedByItself) {
  const Scene door = sceneWith("Door #1");
  EXPECT_THAT(formatScene(door, folder.path()), HasSubstr("\"set #2/kit.GLB#Door #1\""));
  const Scene roof = openScene(folder / "set #2/kit.GLB#Roof", {16, 9});
  EXPECT_LT(glm::length(roof.camera.lookAt.at(0)), 0.5);
}

TEST_F(ModelPart, AnUnknownOneIsNamed) {
  EXPECT_THAT(errorOf([&] { boundsAt(sceneWith("Rof"), 0); }),
              HasSubstr("s.toml:2: the model has no node 'Rof'; did you mean 'Roof'?"));
}

}  // namespace
}  // namespace farfield
