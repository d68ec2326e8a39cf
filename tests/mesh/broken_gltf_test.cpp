#include <sys/stat.h>

#include <fstream>
#include <random>

#include "image/png.hpp"
#include "mesh/distance_volume.hpp"
#include "mesh/gltf_fixture.hpp"

namespace farfield::mesh {
namespace {

using std::vector;
using testing::HasSubstr;
using testing::StartsWith;

/// Adds a little of everything to the square.
class BrokenGltf : public Gltf {
 protected:
  BrokenGltf() {
    Json& attributes = primitive()["attributes"];
    attributes["JOINTS_0"] = file.accessor("VEC4", vector<std::uint8_t>(16, 1));  // Accessor 4.
    attributes["WEIGHTS_0"] = file.accessor("VEC4", vector<float>(16, 0.25));
    file.animation(1, "translation", {0, 1}, {3, 2, 1, 0, 0, 0});  // Accessors 6 and 7.
    file.animation(0, "weights", {0, 1}, {0, 0, 0, 0, 1, 0}, "CUBICSPLINE");
    file.animation(2, "rotation", {0, 1}, {0, 0, 0, 1, 0, 1, 0, 0});
    file.texture(Image({2, 2}));
    file.root.merge_patch(Json::parse(R"({
      "materials": [{"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [1, 2]}}},
                     "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}}],
      "nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"children": [2], "scale": [1, 2, 3]},
                {"camera": 0, "mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0},
                   "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 7}}}}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
      "skins": [{"joints": [1, 2]}], "scenes": [{"nodes": [0]}], "scene": 0})"));
    set("/accessors/2/sparse", R"({"count": 1, "values": {"bufferView": 1},
                                   "indices": {"bufferView": 4, "componentType": 5121}})");
    set("/meshes/0/primitives/0/targets", R"([{"POSITION": 2, "NORMAL": 1}])");
    primitive()["material"] = 0;
  }

  /// Whatever loads must be safe to use.
  bool survives(std::string_view bytes) const {
    std::ofstream(folder / "mutant.glb") << bytes;
    try {
      const Model model = loadGltf(folder / "mutant.glb");
      for (const Primitive& part : model.primitives) {
        EXPECT_LT(std::ranges::max(part.indices), part.positions.size());
      }
      bakeDistanceVolume(model, poseModel(model, 0.5).instances, {.voxels = 500, .threads = 1});
      return true;
    } catch (const Error&) {
      return false;
    }
  }
};

TEST_F(BrokenGltf, NamesThePlaceAndTheCause) {
  ASSERT_TRUE(survives(file.glb()));
  const std::array<std::string, 3> cases[] = {
      {"/asset/version", R"("1.0")", "asset.version: this is glTF 1.0"},
      {"/asset/minVersion", R"("2.1")", "asset.minVersion: needs glTF 2.1"},
      {"/asset", "null", "the JSON: has no 'asset'"},
      {"/extensionsRequired", R"(["ACME_x"])", R"(extensionsRequired: "ACME_x" is not supported)"},
      {"/buffers", R"([{"byteLength": 99999}])", "buffers[0]: needs 99999 bytes"},
      {"/bufferViews/1/byteOffset", "99999", "bufferViews[1]: needs 48 bytes at offset 99999"},
      {"/bufferViews/1/byteStride", "4", "accessors[1]: its elements take 12 bytes"},
      {"/bufferViews/1/byteStride", "13", "bufferViews[1]: byteStride must be a multiple of 4"},
      {"/accessors/1/count", "5", "accessors[1]: bufferViews[1]: needs 60 bytes"},
      {"/accessors/1/byteOffset", "4", "accessors[1]: bufferViews[1]: needs 48 bytes at offset 4"},
      {"/accessors/1/count", "1e18", "accessors[1].count: must be at most 2147483647"},
      {"/accessors/1/count", "-4", "accessors[1].count: must be at least 1, not -4"},
      {"/accessors/1/count", "2.5", "accessors[1].count: must be a whole number, not 2.5"},
      {"/accessors/1", R"({"count": 2e9, "type": "VEC3", "componentType": 5126})",
       "POSITION: accessors[1]: 2000000000 elements would unpack to more than the 256 MB"},
      {"/accessors/1/type", R"("VEC2")", "POSITION: accessors[1]: has 2 components an element"},
      {"/accessors/2/count", "3",
       "meshes[0].primitives[0]: NORMAL: has 3 elements, but POSITION has 4"},
      {"/accessors/2/sparse/indices/componentType", "5123",
       "sparse index 257 is past its 4 elements"},
      {"/accessors/2/sparse/count", "5", "accessors[2]: sparse.count is more than its count"},
      {"/accessors/0/bufferView", "1", "primitives[0]: index 3204448256 is past its 4 vertices"},
      {"/accessors/0/count", "5", "5 corners do not make whole triangles"},
      {"/accessors/0/componentType", "5126", "indices: accessors[0]: must hold unsigned integers"},
      {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode: must be at most 6"},
      {"/meshes/0/primitives/0/material", "1", "material: no materials[1]: there are 1"},
      {"/meshes/0/primitives/0/attributes/JOINTS_1", "4", "only one of JOINTS_1 and WEIGHTS_1"},
      {"/meshes/0/weights", "[1, 1]", "meshes[0]: has 2 weights for 1 morph targets"},
      {"/nodes/0/mesh", R"("0")", R"(nodes[0].mesh: must be a number, not "0")"},
      {"/nodes/0/scale", "[1, 1]", "nodes[0].scale: must be a list of 3, not a list of 2"},
      {"/nodes/0/scale", "[1e30, 1e30, 1]", "is moved or scaled beyond"},
      {"/nodes/2/children", "[0]", "nodes[0]: is its own ancestor"},
      {"/nodes/3", R"({"children": [3]})", "nodes[3]: is its own ancestor"},
      {"/nodes/3", R"({"children": [2]})", "nodes[2]: is a child of both nodes[1] and nodes[3]"},
      {"/nodes/1/matrix", "[2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "a node that has a matrix"},
      {"/nodes/2/extensions/KHR_lights_punctual/light", "1", "no lights[1]"},
      {"/nodes/2/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "1", "but others have 4"},
      {"/scenes/0/nodes", "[1]", "scenes[0]: its root nodes[1] is a child of nodes[0]"},
      {"/scene", "1", "scene: no scenes[1]"},
      {"/skins/0/joints", "[1]", "nodes[0]: its mesh uses joint 1, which skins[0] does not have"},
      {"/cameras/0/perspective/znear", "0", "cameras[0]: znear must be more than 0"},
      {"/materials/0/alphaMode", R"("CLIP")", R"(must be one of ["OPAQUE","MASK","BLEND"])"},
      {"/animations/0/channels/0/sampler", "1", "animations[0].channels[0]: no samplers[1]"},
      {"/animations/0/samplers/0/interpolation", R"("CUBICSPLINE")", "2 keys need 6 values, not 2"},
      {"/accessors/6/bufferView", "7", "the times in accessors[6] are out of order"},
      {"/images/0", "{}", "images[0]: has neither a uri nor a bufferView"},
      {"/images/0/bufferView", "1", "images[0]: is neither a PNG nor a JPEG"},
      {"/images/0", R"({"uri": "gone.png"})", "gone.png: cannot read: No such file"},
      {"/images/0", R"({"uri": "data:;base64,AAAA?A"})", "images[0]: the data is not base64"}};
  const Json sound = file.root;
  for (const auto& [pointer, value, cause] : cases) {
    file.root = sound;
    set(pointer, value);
    EXPECT_THAT(error(), HasSubstr(cause)) << pointer;
  }
}

TEST_F(BrokenGltf, AUriIsDataOrARelativePathToARegularFile) {
  const std::string absolute = folder.write("a.bin", file.buffer());
  for (const std::string& uri : {absolute, "file://" + absolute, "%2F" + absolute,
                                 std::string("C:\\a.bin"), std::string("../a.bin%00.png")}) {
    EXPECT_THAT(errorIn(file.gltf(uri)), HasSubstr("is neither data nor a relative path")) << uri;
  }
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  for (const char* uri : {"..", "../pipe"}) {
    EXPECT_THAT(errorIn(file.gltf(uri)), HasSubstr("not a regular file")) << uri;
  }
}

TEST_F(BrokenGltf, RefusesBadContainersNumbersAndPictures) {
  EXPECT_THAT(errorIn("{\r\n\"asset\": {}\r\n\"nodes\": []}"), StartsWith("3: bad JSON: "));
  EXPECT_THAT(errorIn(""), StartsWith("1: bad JSON: "));
  EXPECT_THAT(errorIn("[1e999]"), HasSubstr("a number is too large"));
  EXPECT_THAT(errorIn("version https://git-lfs"), HasSubstr("run git lfs pull"));
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_TRUE(survives(file.gltf().insert(1, "\"extras\": " + deep + ",")));
  EXPECT_THAT(errorIn("{\"asset\": " + deep + "}"), HasSubstr("asset: must be an object"));

  const std::string glb = file.glb();
  const auto patched = [&](std::size_t offset, std::string_view bytes) {
    return errorIn(std::string(glb).replace(offset, bytes.size(), bytes));
  };
  EXPECT_THAT(errorIn(glb.substr(0, glb.size() - 1)), HasSubstr("the file is cut short"));
  EXPECT_THAT(patched(4, "\1"), HasSubstr("GLB version 1"));
  EXPECT_THAT(patched(15, "\x7F"), HasSubstr("the JSON chunk: needs"));
  EXPECT_THAT(patched(glb.size() - file.buffer().size() + 24, "\xFF\xFF\xFF\x7F"),
              HasSubstr("POSITION: accessors[1]: holds nan"));
  EXPECT_THAT(patched(glb.find("IHDR") + 5, "\x10"),
              HasSubstr("images[0]: the picture is 1048578x2"));
  EXPECT_THAT(patched(glb.find("IDAT") + 6, "??"), HasSubstr("images[0]: bad PNG"));
}

TEST_F(BrokenGltf, SurvivesAnyOneValueChanged) {
  const Json sound = file.root;
  const Json leaves = sound.flatten();
  const Json values =
      Json::parse(R"([0, 1, 2, 3, 7, -1, 5121, 2147483647, 1e29, null, "MAT4", [], {}])");
  std::mt19937 random(1);
  int loaded = 0;
  for (int round = 0; round < 600; ++round) {
    Json::json_pointer pointer(
        std::next(leaves.begin(), static_cast<long>(random() % leaves.size())).key());
    if (random() % 4 == 0 && !pointer.parent_pointer().empty()) pointer.pop_back();
    file.root = sound;
    file.root[pointer] = values[random() % values.size()];
    loaded += survives(file.glb());
  }
  EXPECT_THAT(loaded, testing::AllOf(testing::Gt(50), testing::Lt(550)));
}

TEST_F(BrokenGltf, SurvivesAnyBytesChanged) {
  const std::string sound = file.glb();
  std::mt19937 random(1);
  int loaded = 0;
  for (int round = 0; round < 600; ++round) {
    std::string bytes = sound;
    // Changes to the text seldom get past the parser.
    const std::size_t reach = round % 4 == 0 ? bytes.size() : file.buffer().size();
    bytes[bytes.size() - 1 - random() % reach] = static_cast<char>(random());
    loaded += survives(bytes);
  }
  EXPECT_THAT(loaded, testing::AllOf(testing::Gt(50), testing::Lt(550)));
}

}  // namespace
}  // namespace farfield::mesh
