#include <png.h>

#include "image/png.hpp"
#include "mesh/encoders.hpp"
#include "mesh/gltf_fixture.hpp"
#include "support/corpus.hpp"

namespace farfield::mesh {
namespace {

using glm::dvec3;
using glm::vec3;
using std::vector;
using test::GltfWriter;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Gltf, ReadsEveryContainerAsPeopleSaveIt) {
  const auto expectSquare = [&](const std::string& bytes) {
    const Primitive square = loadBytes(bytes).primitives.at(0);
    EXPECT_EQ(all(square.positions), all(plane().positions));
    EXPECT_EQ(all(square.normals), all(plane().normals));
    EXPECT_EQ(all(square.uvs[0]), all(plane().uvs[0]));
    EXPECT_EQ(all(square.indices), all(plane().indices));
  };
  expectSquare(file.glb());
  expectSquare(file.gltf());
  expectSquare("\xEF\xBB\xBF" + file.gltf() + "\r\n");
  folder.write("data/100% é+♥.bin", file.buffer());
  for (const char* uri : {"../data/100%25%20%C3%a9+%E2%99%A5.bin", "../data/100% é+♥.bin",
                          "..\\data\\100% é+♥.bin"}) {
    expectSquare(file.gltf(uri));
  }
  set("/accessors/1/count", "4.0");
  set("/nodes/0/skin", "null");
  set("/nodes/0/extras", R"({"anything": [1, {}]})");
  set("/extensionsUsed", R"(["ACME_optional"])");
  set("/asset", R"({"version": "2.1", "minVersion": "2.0"})");
  expectSquare(file.glb());
  EXPECT_TRUE(isGltfPath("A.GLB") && isGltfPath("a.gltf") && !isGltfPath("glb.toml"));
}

TEST_F(Gltf, UnpacksInterleavedNormalisedAndQuantisedAccessors) {
  // Each vertex is a position in three shorts, padding, and a normal in three bytes.
  const int position = file.accessor<std::int16_t>(
      "VEC3",
      {-300, 0, 7, 0, 0x7f80, 0, 1, 2, 3, 0, 0x0081, 0, 4, 5, 6, 0, 0, 0x7f, 7, 8, 9, 0, 0, 0});
  Json& accessor = file.root["accessors"][position];
  const int view = accessor["bufferView"];
  accessor["count"] = 4;
  file.root["bufferViews"][view]["byteStride"] = 12;
  primitive()["attributes"] = {
      {"POSITION", position},
      {"NORMAL", file.add("accessors", {{"bufferView", view},
                                        {"byteOffset", 8},
                                        {"count", 4},
                                        {"type", "VEC3"},
                                        {"componentType", 5120},
                                        {"normalized", true}})},
      {"COLOR_0", file.accessor("VEC3", vector<std::uint8_t>(12, 51), true)},
      {"TEXCOORD_1", file.accessor("VEC2", vector<std::uint16_t>(8, 65535), true)}};
  primitive()["indices"] = file.accessor<std::uint8_t>("SCALAR", {2, 1, 0});

  const Primitive read = load().primitives.at(0);
  EXPECT_THAT(all(read.positions),
              ElementsAre(vec3(-300, 0, 7), vec3(1, 2, 3), vec3(4, 5, 6), vec3(7, 8, 9)));
  EXPECT_THAT(all(read.normals),
              ElementsAre(vec3(-1, 1, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0)));
  EXPECT_EQ(read.colors[3], glm::vec4(0.2F, 0.2F, 0.2F, 1));
  EXPECT_EQ(read.uvs[1][3], glm::vec2(1));
  EXPECT_THAT(all(read.indices), ElementsAre(2, 1, 0));
  EXPECT_EQ(read.bounds.high, dvec3(4, 5, 7));
}

TEST_F(Gltf, PatchesSparseAccessorsWithOrWithoutABase) {
  const Json sparse{
      {"count", 1},
      {"indices", {{"bufferView", file.view("\2")}, {"componentType", 5121}}},
      {"values", {{"bufferView", file.view(GltfWriter::bytesOf(vector<float>{7, 8, 9}))}}}};
  file.root["accessors"][1]["sparse"] = file.root["accessors"][2]["sparse"] = sparse;
  file.root["accessors"][2].erase("bufferView");
  const Primitive read = load().primitives.at(0);
  EXPECT_EQ(read.positions[1], plane().positions[1]);
  EXPECT_EQ(read.positions[2], vec3(7, 8, 9));
  EXPECT_THAT(all(read.normals), ElementsAre(vec3(0), vec3(0), vec3(7, 8, 9), vec3(0)));
}

TEST_F(Gltf, UnrollsEveryModeWithAndWithoutIndices) {
  const vector<std::uint32_t> lists[] = {{0, 1, 2, 3, 4, 5},
                                         {0, 1, 2, 3, 4, 5},
                                         {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0},
                                         {0, 1, 1, 2, 2, 3, 3, 4, 4, 5},
                                         {0, 1, 2, 3, 4, 5},
                                         {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4},
                                         {1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0}};
  const int positions = file.accessor("VEC3", vector<float>(18));
  const int reversed = file.accessor<std::uint16_t>("SCALAR", {5, 4, 3, 2, 1, 0});
  for (int mode = 0; mode < 7; ++mode) {
    primitive() = {{"mode", mode}, {"attributes", {{"POSITION", positions}}}};
    const Primitive plain = load().primitives.at(0);
    EXPECT_EQ(static_cast<int>(plain.topology), "1222333"[mode] - '0');
    EXPECT_EQ(all(plain.indices), lists[mode]);
    EXPECT_TRUE(plain.normals.empty());
    primitive()["indices"] = reversed;
    vector<std::uint32_t> indices = all(load().primitives.at(0).indices);
    for (std::uint32_t& index : indices) index = 5 - index;
    EXPECT_EQ(indices, lists[mode]);
  }
}

TEST_F(Gltf, SharesWhatTheFileShares) {
  const Json copy = primitive();
  file.root["meshes"][0]["primitives"].push_back(copy);
  file.add("nodes", {{"mesh", 0}});
  const Model model = load();
  ASSERT_EQ(model.primitives.size(), 2);
  EXPECT_EQ(model.primitives[0].positions.data(), model.primitives[1].positions.data());
  EXPECT_EQ(poseModel(model).instances.size(), 4);
}

TEST_F(Gltf, ChoosesAScene) {
  file.add("nodes", {{"mesh", file.mesh(wedge())}});
  const auto triangles = [&](const std::string& scene) {
    vector<std::size_t> counts;
    for (const Primitive& part : load(scene).primitives) counts.push_back(part.elementCount());
    return counts;
  };
  EXPECT_THAT(triangles(""), ElementsAre(2, 8));
  set("/scenes", R"([{"nodes": [0], "name": "Flat"}, {"nodes": [1]}])");
  EXPECT_THAT(triangles(""), ElementsAre(2));
  EXPECT_THAT(triangles("1"), ElementsAre(8));
  set("/scene", "1");
  EXPECT_THAT(triangles(""), ElementsAre(8));
  EXPECT_THAT(triangles("Flat"), ElementsAre(2));
  EXPECT_THAT(test::errorOf([&] { load("2"); }), HasSubstr("no scene '2'"));
}

TEST_F(Gltf, PlacesMirrorsAndCopiesNodes) {
  set("/nodes",
      R"([{"mesh": 0, "translation": [0, 1, 0], "rotation": [0, 0, 1, 1], "scale": [-2, 1, 1]},
                    {"children": [0], "matrix": [1,0,0,0, 0,1,0,0, 0,1,1,0, 10,0,0,1]}])");
  file.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", file.accessor<float>("VEC3", {0, 0, 0, 0, 0, 5})},
      {"ROTATION", file.accessor<std::int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 127, 0}, true)},
      {"SCALE", file.accessor<float>("VEC3", {1, 1, 1, 3, 1, -1})}};
  const vector<Instance> instances = poseModel(load()).instances;
  ASSERT_EQ(instances.size(), 2);
  EXPECT_LT(glm::distance(instances[0].modelFromPrimitive({1, 0, 0}), {10, -1, 0}), 1e-12);
  EXPECT_LT(glm::distance(instances[1].modelFromPrimitive({1, 0, 0}), {10, 12, 5}), 1e-12);
  EXPECT_TRUE(instances[0].mirrored);
  EXPECT_FALSE(instances[1].mirrored);
}

TEST_F(Gltf, ReadsCamerasAndLights) {
  set("/cameras",
      R"([{"type": "perspective", "perspective": {"yfov": 0.7853981633974483, "znear": 0.5}},
      {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}])");
  set("/extensions/KHR_lights_punctual/lights", R"([{"type": "directional", "color": [1, 0.5, 0]},
      {"type": "spot", "intensity": 20, "range": 7, "spot": {"innerConeAngle": 0.5235987755982988}}])");
  set("/nodes",
      R"([{"camera": 0, "translation": [1, 2, 3], "rotation": [0, 1, 0, 0], "scale": [4, 4, 4],
                     "extensions": {"KHR_lights_punctual": {"light": 1}}},
                    {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  const auto [instances, cameras, lights] = poseModel(load());
  ASSERT_EQ(cameras.size(), 2);
  ASSERT_EQ(lights.size(), 2);
  EXPECT_DOUBLE_EQ(cameras[0].camera.fov, 45);
  EXPECT_EQ(cameras[0].camera.near, 0.5);
  EXPECT_EQ(cameras[0].position, dvec3(1, 2, 3));
  EXPECT_EQ(cameras[0].forward, dvec3(0, 0, 1));
  EXPECT_TRUE(cameras[1].camera.orthographic);
  EXPECT_EQ(cameras[1].camera.height, 6);
  EXPECT_EQ(lights[0].light.type, LightType::Spot);
  EXPECT_EQ(lights[0].light.intensity, 20);
  EXPECT_EQ(lights[0].light.range, 7);
  EXPECT_NEAR(lights[0].light.innerAngle, 30, 1e-6);
  EXPECT_NEAR(lights[0].light.outerAngle, 45, 1e-6);
  EXPECT_EQ(lights[1].light.type, LightType::Directional);
  EXPECT_EQ(lights[1].light.color, dvec3(1, 0.5, 0));
  EXPECT_EQ(lights[1].direction, dvec3(0, 0, -1));
}

TEST_F(Gltf, ReadsMaterialsAndOnlyTheImagesInUse) {
  const Image red({3, 2}, {255, 0, 0, 128});
  file.texture("not a picture");
  folder.write("textures/a.png", encodePng(red));
  set("/images/1", R"({"uri": "../textures/a.png"})");
  set("/images/2", R"({"uri": "./../textures/a.png"})");
  set("/textures",
      R"([{"source": 0}, {"source": 1, "sampler": 0}, {"source": 2, "sampler": 1}, {}])");
  set("/samplers",
      R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985}, {"minFilter": 9728}])");
  set("/materials", R"([{"emissiveTexture": {"index": 0}},
      {"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 0], "roughnessFactor": 0.5,
         "baseColorTexture": {"index": 1, "extensions": {"KHR_texture_transform":
             {"offset": [10, 20], "rotation": 1.5707963267948966, "scale": [2, 3], "texCoord": 3}}}},
       "normalTexture": {"index": 2, "scale": 2, "texCoord": 1}, "emissiveTexture": {"index": 3},
       "emissiveFactor": [0, 1, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
       "extensions": {"KHR_materials_unlit": {}, "KHR_materials_sheen": {},
                      "KHR_materials_emissive_strength": {"emissiveStrength": 5}}}])");
  primitive()["material"] = 1;
  primitive()["attributes"]["TEXCOORD_3"] = file.accessor("VEC2", vector<float>(8, 33));

  const Model model = load();
  ASSERT_EQ(model.images.size(), 1);
  EXPECT_EQ(*model.images[0], red);
  const Material& material = model.materials[poseModel(model).instances.at(0).material];
  EXPECT_EQ(material.baseColor, glm::vec4(1, 0.5, 0.25, 0));
  EXPECT_EQ(material.emission * material.emissionStrength, vec3(0, 5, 0));
  EXPECT_THAT((std::array{material.metallic, material.roughness, material.normalScale,
                          material.alphaCutoff}),
              ElementsAre(1, 0.5, 2, 0.25));
  EXPECT_TRUE(material.unlit && material.doubleSided && material.alphaMode == AlphaMode::Mask);
  EXPECT_FALSE(material.emissionMap);
  const TextureMap& map = material.baseColorMap.value();
  EXPECT_EQ(map.imageFromUv * vec3(1, 0, 1), glm::vec2(10, 18));
  EXPECT_EQ(map.imageFromUv * vec3(0, 1, 1), glm::vec2(13, 20));
  EXPECT_EQ(model.primitives[0].uvs[map.uvSet][0], glm::vec2(33));
  EXPECT_EQ(map.sampler,
            (Sampler{Wrap::Clamp, Wrap::Mirror, Filter::Nearest, Filter::Linear, Filter::Nearest}));
  EXPECT_EQ(material.normalMap->uvSet, 1);
  EXPECT_EQ(material.normalMap->sampler,
            (Sampler{.minify = Filter::Nearest, .mipmap = std::nullopt}));
}

TEST_F(Gltf, ApproximatesGlassAndSpecularGlossiness) {
  file.texture(Image({1, 1}));
  set("/materials",
      R"([{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"glossinessFactor": 0.75,
        "diffuseFactor": [0, 1, 0, 1], "diffuseTexture": {"index": 0, "texCoord": 1}}}},
      {"pbrMetallicRoughness": {"metallicFactor": 0},
       "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}])");
  primitive()["material"] = 0;
  const vector<Material> materials = load().materials;
  EXPECT_EQ(materials[0].baseColor, glm::vec4(0, 1, 0, 1));
  EXPECT_EQ(materials[0].baseColorMap.value().uvSet, 1);
  EXPECT_EQ(materials[0].metallic, 0);
  EXPECT_EQ(materials[0].roughness, 0.25);
  EXPECT_EQ(materials[1].alphaMode, AlphaMode::Blend);
  EXPECT_EQ(materials[1].baseColor.a, 0.25);
}

TEST_F(Gltf, RoundsDeepPngs) {
  png_image header{
      .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_LINEAR_Y};
  const std::uint16_t greys[] = {10 * 257 + 128, 10 * 257 + 129};
  std::string png(1000, 0);
  png_alloc_size_t size = png.size();
  ASSERT_TRUE(png_image_write_to_memory(&header, png.data(), &size, 0, greys, 0, nullptr));
  file.root["materials"][0]["normalTexture"]["index"] = file.texture(png.substr(0, size));
  primitive()["material"] = 0;
  const Image image = *load().images.at(0);
  EXPECT_EQ(image.at(0, 0), (Rgba8{10, 10, 10}));
  EXPECT_EQ(image.at(1, 0), (Rgba8{11, 11, 11}));
}

TEST_F(Gltf, DecodesJpeg) {
  const Image orange({16, 8}, {240, 120, 20});
  const std::string jpeg = test::encodeJpeg(orange);
  file.add("images", {{"uri", GltfWriter::dataUri(jpeg)}});
  set("/textures/0/source", "0");
  set("/materials/0/emissiveTexture/index", "0");
  primitive()["material"] = 0;
  const Image image = *load().images.at(0);
  ASSERT_EQ(image.size(), orange.size());
  const Rgba8 texel = image.at(15, 7);
  EXPECT_LT(glm::distance(glm::vec4(texel.r, texel.g, texel.b, texel.a), {240, 120, 20, 255}), 3);

  file.root["images"][0]["uri"] = GltfWriter::dataUri(jpeg.substr(0, jpeg.size() - 30));
  EXPECT_THAT(error(), HasSubstr("images[0]: bad JPEG"));
}

TEST_F(Gltf, AnimatesSkinsAndMorphTargets) {
  Primitive sheet = plane();
  sheet.targets = {{}, {vector<vec3>(4, {0, 8, 0})}};
  sheet.influences = {{vector<glm::u16vec4>(4, {1, 0, 0, 0}), vector<glm::vec4>(4, {1, 0, 0, 0})}};
  file.root["nodes"][0] = {{"mesh", file.mesh(sheet)}, {"skin", 0}};
  set("/meshes/1/weights", "[0, 0.125]");
  set("/nodes/1", "{}");
  set("/nodes/2", R"({"children": [1], "translation": [0, 0, 3]})");
  const auto binds = std::array{glm::mat4(1), glm::mat4(glm::mat3(2))};
  vector<float> numbers(&binds[0][0][0], &binds[0][0][0] + 32);
  numbers[28] = -1;
  file.add("skins", {{"joints", {2, 1}}, {"inverseBindMatrices", file.accessor("MAT4", numbers)}});
  file.animation(1, "translation", {0, 2}, {0, 0, 0, 20, 0, 0});
  file.animation(0, "weights", {0, 1, 2}, {0, 0, 0, 0.5, 0, 1}, "STEP");

  const Model model = load();
  const auto corner = [&](double seconds, const Playback& playback) {
    return boundsOf(model, poseModel(model, seconds, playback).instances).high;
  };
  EXPECT_EQ(corner(0, {"none"}), dvec3(0, 2, 4));
  EXPECT_EQ(corner(1.5, {}), dvec3(15, 8, 4));
}

TEST_F(Gltf, DecodesDracoAndRefusesItsDamage) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    const std::string bytes = test::encodeDraco(sphere(16), method);
    useDraco(bytes);
    const Primitive ball = load().primitives.at(0);
    ASSERT_EQ(ball.elementCount(), sphere(16).elementCount());
    for (std::size_t i = 0; i < ball.indices.size(); i += 3) {
      const vec3 a = ball.positions[ball.indices[i]];
      EXPECT_LT(glm::distance(a, ball.normals[ball.indices[i]] / 2.F), 1e-4);
      EXPECT_GT(glm::dot(a, glm::cross(ball.positions[ball.indices[i + 1]],
                                       ball.positions[ball.indices[i + 2]])),
                0);
    }

    primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"]["NORMAL"] = 9;
    EXPECT_THAT(error(), HasSubstr("NORMAL: the data has no attribute 9"));
    useDraco(bytes.substr(0, bytes.size() / 2));
    EXPECT_THAT(error(), HasSubstr("bad Draco data"));
    useDraco(std::string(bytes).insert(11 + method, "\xFF\xFF\xFF\xFF\x03"));
    EXPECT_THAT(error(), HasSubstr("would unpack to more than"));
  }
}

TEST_F(Gltf, LongListsAreReadAsAnyOtherJson) {
  const std::string clean = file.gltf();
  const auto nodesWith = [&](std::string_view first, std::string_view last = "") {
    std::string text = std::string(clean).insert(clean.rfind('}'), last).insert(1, first);
    std::vector<std::string> names;
    for (const Node& node : loadBytes(text).nodes) names.push_back(node.name);
    return names;
  };
  EXPECT_THAT(nodesWith(R"("nodes": [{}, {}, {}], "extras": {"nodes": [1, 2]},)"), ElementsAre(""));
  EXPECT_THAT(nodesWith("", R"(, "extras": "nodes", "other": [3], "n\u006fdes" : [
      {"name": "a],\"{\\", "extras": [[], {"b": ","}]} , {"name": "c"} ])"),
              ElementsAre("a],\"{\\", "c"));
  for (const char* broken : {"[{},]", "[,{}]", R"([{} {}], "scenes": [{"nodes": [1]}])", "[{}}",
                             "[{}", "[\"]", "[{\"name\": 01}]"}) {
    const std::string text =
        fmt::format("{{\"asset\": {{\"version\": \"2.0\"}},\n\"nodes\": {}}}", broken);
    EXPECT_THAT(errorIn(text), testing::StartsWith("2: bad JSON: ")) << broken;
  }
  EXPECT_THAT(errorIn(R"({"asset": {"version": "2.0"}, "nodes": [{}, null]})"),
              HasSubstr("nodes[1]: must be an object, not null"));
  EXPECT_THAT(errorIn(R"({"asset": {"version": "2.0"}, "nodes": [{}], "nodes": 5})"),
              HasSubstr("nodes: must be a list, not 5"));
}

TEST(GltfCorpus, EveryModelLoadsAndPoses) {
  const auto paths = test::gltfCorpus();
  if (paths.empty()) GTEST_SKIP() << "FARFIELD_GLTF_CORPUS names no folder";
  for (const std::filesystem::path& path : paths) {
    SCOPED_TRACE(path.string());
    const std::string error = test::errorOf([&] {
      const Model model = loadGltf(path);
      const Box bounds = boundsOf(model, poseModel(model, 0.4).instances);
      EXPECT_FALSE(bounds.isEmpty());
      EXPECT_GT(glm::length(bounds.halfSize()), 0);
    });
    EXPECT_THAT(error, HasSubstr(test::mustBeRefused(path) ? "extensionsRequired" : "(no error)"));
  }
}

}  // namespace
}  // namespace farfield::mesh
