#include <fstream>

#include "mesh/gltf_fixture.hpp"
#include "support/sanitizer.hpp"

namespace farfield::mesh {
namespace {

using test::GltfWriter;

/// In bytes. `key` is a line of the kernel's report on this process.
double memoryUse(const std::string& key) {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == key) status >> kilobytes;
  }
  return 1024 * kilobytes;
}

void expectLoadsInThreeTimesItsSize(const std::filesystem::path& path, std::size_t vertices,
                                    std::size_t bytesElsewhere = 0) {
  std::ofstream("/proc/self/clear_refs") << 5;  // Forgets the peak so far.
  const double before = memoryUse("VmRSS:");
  EXPECT_EQ(loadGltf(path).primitives.at(0).positions.size(), vertices);
  const double ratio =
      (memoryUse("VmHWM:") - before) / static_cast<double>(file_size(path) + bytesElsewhere);
  fmt::print("{:.2f} times the file\n", ratio);
  EXPECT_LT(ratio, 3);
}

TEST_F(Gltf, AHundredMegabytesTakeLessThanThreeTimesThat) {
  // Quantised vertices grow the most as they unpack. The buffer is a hole in the file.
  constexpr int kVertices = 3'600'000;
  constexpr int kBytes = 28 * kVertices;
  set("/accessors", R"([{"bufferView": 0, "type": "SCALAR", "componentType": 5123},
      {"bufferView": 1, "type": "VEC3", "componentType": 5122},
      {"bufferView": 1, "type": "VEC3", "componentType": 5120, "byteOffset": 8, "normalized": true},
      {"bufferView": 1, "type": "VEC2", "componentType": 5123, "byteOffset": 12, "normalized": true}])");
  for (int i = 0; i < 4; ++i) file.root["accessors"][i]["count"] = i ? kVertices : 6 * kVertices;
  file.root["buffers"][0]["byteLength"] = kBytes;
  file.root["bufferViews"] = {{{"buffer", 0}, {"byteLength", 12 * kVertices}},
                              {{"buffer", 0},
                               {"byteOffset", 12 * kVertices},
                               {"byteLength", 16 * kVertices},
                               {"byteStride", 16}}};
  std::string start = file.glb();
  start.resize(start.size() - file.buffer().size());
  const std::uint32_t total = start.size() + kBytes;
  start.replace(8, 4, GltfWriter::bytesOf(std::array{total}));
  start.replace(start.size() - 8, 4, GltfWriter::bytesOf(std::array{kBytes}));
  const std::filesystem::path path = folder.write("large.glb", start);
  std::filesystem::resize_file(path, total);

  expectLoadsInThreeTimesItsSize(path, kVertices);
}

TEST_F(Gltf, AnAssemblyOfSmallPartsTakesLessThanThreeTimesItsSize) {
  if (test::kHasAddressSanitizer) GTEST_SKIP() << "the sanitizer pads and holds back small blocks";
  // Half of it is JSON, written as text so that no freed memory is left to hide the peak.
  constexpr int kParts = 15'000;
  constexpr int kVertices = 24;
  constexpr int kView = 12 * kVertices;
  std::string accessors;
  std::string views;
  std::string meshes;
  std::string nodes;
  for (int i = 0; i < 3 * kParts; ++i) {
    accessors += fmt::format(
        R"(,{{"bufferView":{},"componentType":5126,"count":{},"type":"VEC3","min":[0,0,0],"max":[0,0,0]}})",
        i, kVertices);
    views += fmt::format(R"(,{{"buffer":0,"byteLength":{},"byteOffset":{},"target":34962}})", kView,
                         i * kView);
    if (i % 3 != 0) continue;
    meshes += fmt::format(
        R"(,{{"name":"Part.{0}","primitives":[{{"attributes":{{"POSITION":{0},"NORMAL":{1},"COLOR_0":{2}}}}}]}})",
        i, i + 1, i + 2);
    nodes +=
        fmt::format(R"(,{{"name":"Part.{0}","mesh":{0},"translation":[{0},0.25,0.125]}})", i / 3);
  }
  std::filesystem::resize_file(folder.write("parts.bin", ""), std::size_t{3} * kParts * kView);
  const std::filesystem::path path = folder.write(
      "parts.gltf",
      fmt::format(
          R"({{"asset":{{"version":"2.0"}},"buffers":[{{"uri":"parts.bin","byteLength":{}}}],"accessors":[{}],"bufferViews":[{}],"meshes":[{}],"nodes":[{}]}})",
          3 * kParts * kView, &accessors[1], &views[1], &meshes[1], &nodes[1]));
  expectLoadsInThreeTimesItsSize(path, kVertices, file_size(folder / "parts.bin"));
}

TEST_F(Gltf, EmbeddedDataTakesLessThanThreeTimesItsSize) {
  constexpr int kVertices = 3'000'000;
  set("/accessors", R"([{"bufferView": 0, "type": "VEC3", "componentType": 5126}])");
  set("/meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])");
  file.root["accessors"][0]["count"] = kVertices;
  file.root["bufferViews"] = {{{"buffer", 0}, {"byteLength", 12 * kVertices}}};
  file.root["buffers"] = {{{"byteLength", 12 * kVertices}, {"uri", "data:;base64,@"}}};
  std::string text = file.root.dump();
  // An escaped slash, as some writers have it, and then zeros.
  text.replace(text.find('@'), 1, "\\/" + std::string(16 * kVertices - 1, 'A'));
  const std::filesystem::path path = folder.write("large.gltf", std::exchange(text, {}));
  expectLoadsInThreeTimesItsSize(path, kVertices);
}

}  // namespace
}  // namespace farfield::mesh
