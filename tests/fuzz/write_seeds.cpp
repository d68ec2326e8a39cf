// Writes the inputs that each fuzzer starts from, into FOLDER/NAME/.

#include "core/error.hpp"
#include "core/files.hpp"
#include "mesh/encoders.hpp"
#include "mesh/shapes.hpp"
#include "support/gltf_writer.hpp"
#include "support/paths.hpp"

namespace farfield::fuzz {
namespace {

namespace fs = std::filesystem;
using test::GltfWriter;
using Json = GltfWriter::Json;

GltfWriter texturedModel() {
  GltfWriter file;
  file.add("nodes", {{"mesh", file.mesh(mesh::plane(), 0)}});
  const Image picture({8, 4});
  file.texture(picture);
  file.texture(test::encodeJpeg(picture));
  file.root["textures"][0]["sampler"] = 0;
  file.root.update(Json::parse(R"({
    "samplers": [{"magFilter": 9728, "minFilter": 9987, "wrapS": 33071, "wrapT": 33648}],
    "materials": [{
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": {"index": 0}},
      "normalTexture": {"index": 1, "scale": 2, "texCoord": 0, "extensions":
        {"KHR_texture_transform": {"offset": [0, 0.5], "rotation": 1, "scale": [2, 2]}}},
      "alphaMode": "MASK", "alphaCutoff": 0.5, "doubleSided": true, "emissiveFactor": [0, 0, 1],
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                     "KHR_materials_transmission": {"transmissionFactor": 0.5}}}]})"));
  return file;
}

GltfWriter animatedModel() {
  mesh::Primitive sheet = mesh::plane();
  sheet.targets = {{sheet.normals, sheet.positions}};
  sheet.influences = {
      {std::vector<glm::u16vec4>(4, {1, 0, 0, 0}), std::vector<glm::vec4>(4, {0.5, 0.5, 0, 0})}};
  GltfWriter file;
  file.add("nodes", {{"mesh", file.mesh(sheet)}, {"skin", 0}, {"weights", {0.5}}});
  file.add("nodes", {{"children", {2}}, {"rotation", {0, 0.6, 0, 0.8}}, {"scale", {1, 2, 1}}});
  file.add("nodes", {{"translation", {0, 1, 0}}});
  file.add("skins", {{"joints", {1, 2}},
                     {"inverseBindMatrices", file.accessor("MAT4", std::vector<float>(32, 1))}});
  file.animation(0, "weights", {0, 1}, {0, 1}, "STEP");
  file.animation(1, "rotation", {0, 1}, {0, 0, 0, 1, 1, 0, 0, 0});
  file.animation(2, "translation", {0, 1}, std::vector<float>(18, 2), "CUBICSPLINE");
  return file;
}

GltfWriter stagedModel() {
  GltfWriter file;
  file.mesh(mesh::plane());
  file.root["meshes"][0]["primitives"][0]["mode"] = 5;
  file.root["bufferViews"][1]["byteStride"] = 12;
  file.root["accessors"][1]["sparse"] = {{"count", 1},
                                         {"indices", {{"bufferView", 0}, {"componentType", 5121}}},
                                         {"values", {{"bufferView", 2}, {"byteOffset", 4}}}};
  file.root.update(Json::parse(R"({
    "scene": 0, "scenes": [{"name": "stage", "nodes": [0, 2]}],
    "nodes": [
      {"mesh": 0, "children": [1], "extensions":
        {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2, "SCALE": 1}}}},
      {"camera": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1]},
      {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "cameras": [
      {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}},
      {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}}],
    "extensions": {"KHR_lights_punctual": {"lights": [
      {"type": "spot", "intensity": 3, "range": 5, "spot": {"outerConeAngle": 0.5}}]}}})"));
  return file;
}

GltfWriter dracoModel(int method) {
  GltfWriter file;
  const Json accessor{{"type", "VEC3"}, {"componentType", 5126}, {"count", 24}};
  const Json attributes{{"POSITION", file.add("accessors", accessor)},
                        {"NORMAL", file.add("accessors", accessor)}};
  Json primitive{{"attributes", attributes}};
  primitive["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", file.view(test::encodeDraco(mesh::cube(), method))},
      {"attributes", attributes}};
  file.add("nodes", {{"mesh", file.add("meshes", {{"primitives", Json::array({primitive})}})}});
  return file;
}

void writeModels(const fs::path& folder) {
  const std::pair<std::string, GltfWriter> models[] = {
      {"textured", texturedModel()},
      {"animated", animatedModel()},
      {"staged", stagedModel()},
      {"sequential", dracoModel(draco::MESH_SEQUENTIAL_ENCODING)},
      {"edgebreaker", dracoModel(draco::MESH_EDGEBREAKER_ENCODING)}};
  for (const auto& [name, file] : models) {
    writeFileAtomically(folder / name, file.gltf("buffer.bin") + '\0' + file.buffer());
    writeFileAtomically(folder / (name + ".glb"), file.glb());
  }
  writeFileAtomically(folder / "embedded.gltf", texturedModel().gltf());
}

/// Leaves out files that name others, since an input is one file.
void copySamples(const char* source, const char* extension, const fs::path& folder) {
  for (const fs::path& file : fs::directory_iterator(test::sourceDirectory() / source)) {
    if (file.extension() != extension) continue;
    const std::string text = readText(file);
    const auto names = [&](const char* ending) { return text.find(ending) != std::string::npos; };
    if (std::ranges::any_of(std::array{".glsl", ".glb", ".gltf", ".png", ".hex"}, names)) continue;
    writeFileAtomically(folder / file.filename(), text);
  }
}

}  // namespace
}  // namespace farfield::fuzz

int main(int argc, char** argv) try {
  using namespace farfield::fuzz;
  if (argc != 2) farfield::fail("name a folder for the seeds");
  const fs::path folder = argv[1];
  writeModels(folder / "gltf");
  copySamples("golden", ".record", folder / "record");
  copySamples("tests/golden/samples", ".record", folder / "record");
  copySamples("probes/scenes", ".toml", folder / "scene");
  copySamples("tests/fuzz/scenes", ".toml", folder / "scene");
  copySamples("tests/fuzz/shaders", ".glsl", folder / "shader");
  return farfield::kExitSuccess;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return farfield::kExitError;
}
