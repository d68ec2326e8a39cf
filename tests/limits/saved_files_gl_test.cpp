// Files as editors and other systems really save them give the picture that tidy ones give.

#include <cstdlib>
#include <locale>
#include <regex>

#include "golden/project.hpp"
#include "golden/record.hpp"
#include "mesh/shapes.hpp"
#include "render/renderer.hpp"
#include "scene/scene_file.hpp"
#include "support/device.hpp"
#include "support/gltf_writer.hpp"

namespace farfield::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kScene = R"([[node]]
field = '{}'
params = {{ radius = 0.75 }}
position = [-0.5, 0.25, 0.0]
[[node]]
mesh = {{ name = '{}', shadows = false }}
position = [1.25, 0.5, 0.0]
[[post]]
effect = "palette"
colors = '{}'
mix = 0.5
)";

/// Its last lines have numbers that a locale would put a separator into.
constexpr const char* kField = R"(#version 450
#include "{}"
uniform float radius = 0.5;
#line 1200
float field(vec3 p) {{ return BALL(p, radius) + 0.0625 * sin(p.y * 4500.5 / 1000.0); }}
)";
constexpr const char* kInclude = "// Größe\n#define BALL(p, r) \\\n  (length(p) - (r) * 1.25)\n";
constexpr const char* kColors = "102030\nff8800\nE0F0FF\n";

struct Names {
  std::string scene, field, include, model, buffer, colors;
};
const Names kTidyNames{"a.toml", "a.glsl", "b.glsl", "a.gltf", "a.bin", "a.hex"};

std::string asTidy(const std::string& text) { return text; }

std::string asNotepadSaves(const std::string& tidy) {
  const std::string text = tidy.substr(0, tidy.find_last_not_of('\n') + 1);
  return "\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n");
}

class SavedFiles : public Project {
 protected:
  fs::path save(const fs::path& into, const Names& names,
                std::string (*spell)(const std::string&)) const {
    const auto put = [&](std::string name, const std::string& bytes) {
      std::ranges::replace(name, '\\', '/');
      return folder.write((into / name).string(), bytes);
    };
    GltfWriter model;
    model.add("materials", {{"emissiveFactor", {0.25, 0.75, 0.125}}});
    model.add("nodes", {{"mesh", model.mesh(mesh::cube(), 0)}, {"scale", {0.5, 1.5, 0.75}}});
    put(names.model, spell(model.gltf(names.buffer)));
    put(names.buffer, model.buffer());
    put(names.field, spell(fmt::format(kField, names.include)));
    put(names.include, spell(kInclude));
    put(names.colors, spell(kColors));
    return put(names.scene, spell(fmt::format(kScene, names.field, names.model, names.colors)));
  }

  static Picture pictureOf(const fs::path& scene) {
    return Renderer(device()).render(loadScene(scene), {.size = {48, 27}});
  }

  void SetUp() override { tidy = pictureOf(save("tidy", kTidyNames, asTidy)); }
  void TearDown() override { std::locale::global(std::locale::classic()); }

  Picture tidy;
};

TEST_F(SavedFiles, FromWindows) {
  const Names names{"Szene 1.TOML",   "Kügel.GLSL",           "Teile\\Größe.Glsl",
                    "Würfel 箱.GLTF", "Daten\\Würfel 箱.BIN", "Färben.HEX"};
  EXPECT_TRUE(pictureOf(save("Meine Entwürfe", names, asNotepadSaves)).color == tidy.color);

  // The comparison would notice a number that was cut at its point.
  const auto cut = [](const std::string& text) {
    return std::regex_replace(text, std::regex("1\\.25\\)"), "1.0)");
  };
  EXPECT_FALSE(pictureOf(save("cut", kTidyNames, cut)).color == tidy.color);
}

TEST_F(SavedFiles, InAProgramWhoseLocaleHasDecimalCommas) {
  ASSERT_THAT(shell("localedef -i de_DE -f ISO-8859-1 ./commas"), ends(0));
  setenv("LOCPATH", folder.path().c_str(), 1);
  std::locale::global(std::locale("commas"));
  unsetenv("LOCPATH");
  ASSERT_EQ(std::to_string(0.5), "0,500000");

  // New paths, so that no shader comes from the cache.
  const fs::path scene = save("german files", kTidyNames, asTidy);
  const Picture picture = pictureOf(scene);
  EXPECT_TRUE(picture.color == tidy.color);
  saveScene(loadScene(scene), folder / "saved.toml");
  EXPECT_TRUE(loadScene(folder / "saved.toml") == loadScene(scene));
  const golden::Record record{.size = {1920, 1080}, .pixels = {0x123456789abcdef0}};
  EXPECT_EQ(golden::parseRecord(formatRecord(record), "a.record"), record);
}

}  // namespace
}  // namespace farfield::test
