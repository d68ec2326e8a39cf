#pragma once

#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include <cmath>

#include "render/renderer.hpp"
#include "scene/scene_file.hpp"
#include "support/device.hpp"
#include "support/paths.hpp"

namespace farfield::test {

/// Scenes whose first effect paints a pattern, so that what follows has a computed answer.
class Post : public testing::Test {
 protected:
  static constexpr Extent kSize{96, 64};

  static std::string effect(const std::string& name, const std::string& params = "",
                            const std::string& more = "") {
    return fmt::format("[[post]]\neffect = '{}'\nparams = {{ {} }}\n{}\n", name, params, more);
  }

  /// tests/render/pattern.glsl lists the parameters.
  static std::string pattern(const std::string& params) {
    return effect(sourceDirectory() / "tests/render/pattern.glsl", params);
  }

  Scene sceneOf(const std::string& text, const std::string& render = "") const {
    return parseScene(
        "[[node]]\nfield = 'sphere'\n[render]\ntone_map = 'none'\n" + render + "\n" + text,
        folder / "scene.toml");
  }

  Texels lightOf(const std::string& text, Shot shot = {kSize}) {
    shot.keepLayers = true;
    return renderer.render(sceneOf(text), shot).layers.value().light;
  }

  Image imageOf(const std::string& text, double time = 0) {
    return renderer.render(sceneOf(text), {kSize, time}).color;
  }

  /// Of one channel: its mean, and its centre and radius of gyration in heights from the middle.
  struct Blob {
    double mean = 0;
    glm::dvec2 center{0};
    double radius = 0;
  };

  static Blob blobOf(const Texels& light, int channel = 0) {
    const glm::dvec2 size(light.size.width, light.size.height);
    glm::dvec4 sums(0);
    for (int y = 0; y < light.size.height; ++y) {
      for (int x = 0; x < light.size.width; ++x) {
        const glm::dvec2 place = glm::dvec2(x + 0.5 - size.x / 2, size.y / 2 - y - 0.5) / size.y;
        sums += light.at(x, y)[channel] * glm::dvec4(place, glm::dot(place, place), 1);
      }
    }
    const glm::dvec2 center = glm::dvec2(sums) / sums.w;
    return {sums.w / (size.x * size.y), center,
            std::sqrt(sums.z / sums.w - glm::dot(center, center))};
  }

  ScratchFolder folder;
  Renderer renderer{device(), {.poisonTransients = true}};
};

}  // namespace farfield::test
