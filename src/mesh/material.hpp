#pragma once

#include <array>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>

namespace farfield::mesh {

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Nearest, Linear };

struct Sampler {
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  Filter magnify = Filter::Linear;
  Filter minify = Filter::Linear;
  /// Between mipmap levels. None means that only the full image is used.
  std::optional<Filter> mipmap = Filter::Linear;

  bool operator==(const Sampler&) const = default;
};

struct TextureMap {
  /// In `Model::images`.
  std::size_t image = 0;
  /// 0 or 1.
  int uvSet = 0;
  /// Multiplies (u, v, 1).
  glm::mat3x2 imageFromUv{1};
  Sampler sampler;
};

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness material. Colours are linear, and each map multiplies its factor.
struct Material {
  std::string name;
  glm::vec4 baseColor{1};
  float metallic = 0;
  float roughness = 1;
  glm::vec3 emission{0};
  float emissionStrength = 1;

  std::optional<TextureMap> baseColorMap;          ///< sRGB, with linear alpha.
  std::optional<TextureMap> emissionMap;           ///< sRGB.
  std::optional<TextureMap> metallicRoughnessMap;  ///< Roughness in green, metallic in blue.
  std::optional<TextureMap> normalMap;
  std::optional<TextureMap> occlusionMap;  ///< In red.
  float normalScale = 1;                   ///< Of the normal map's x and y.
  float occlusionStrength = 1;

  AlphaMode alphaMode = AlphaMode::Opaque;
  /// A mask keeps alpha of this or more.
  float alphaCutoff = 0.5;
  bool unlit = false;
  bool doubleSided = false;
};

inline constexpr std::array kMaps{&Material::baseColorMap, &Material::emissionMap,
                                  &Material::metallicRoughnessMap, &Material::normalMap,
                                  &Material::occlusionMap};

}  // namespace farfield::mesh
