#include <algorithm>
#include <set>

#include "core/host_math.hpp"
#include "mesh/gltf/import.hpp"

namespace farfield::mesh::gltf {
namespace {

/// Clear glass keeps this much alpha, so that it can still be seen.
constexpr float kGlassAlpha = 0.25;

float fraction(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

Wrap wrapOf(int code) {
  if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

Sampler samplerOf(const tinygltf::Sampler& source) {
  // OpenGL's filter codes are odd for linear, and their next bit is the filter between levels.
  const auto filter = [](int bit) { return bit & 1 ? Filter::Linear : Filter::Nearest; };
  Sampler sampler{.wrapU = wrapOf(source.wrapS), .wrapV = wrapOf(source.wrapT)};
  if (source.magFilter >= 0) sampler.magnify = filter(source.magFilter);
  if (source.minFilter >= 0) {
    sampler.minify = filter(source.minFilter);
    sampler.mipmap = filter(source.minFilter >> 1);
    if (source.minFilter <= TINYGLTF_TEXTURE_FILTER_LINEAR) sampler.mipmap.reset();
  }
  return sampler;
}

void applyTransform(const tinygltf::Value& transform, TextureMap& map) {
  const host::SinCos turn =
      host::sinCosDegrees(host::toDegrees(numberOr(transform, "rotation", 0)));
  const glm::dvec2 scale = vectorOr(transform, "scale", glm::dvec2(1));
  map.imageFromUv = {glm::vec2(scale.x * glm::dvec2(turn.cos, -turn.sin)),
                     glm::vec2(scale.y * glm::dvec2(turn.sin, turn.cos)),
                     vectorOr(transform, "offset", glm::vec2(0))};
  map.uvSet = static_cast<int>(numberOr(transform, "texCoord", map.uvSet));
}

/// A texture has no source when only an optional extension, such as WebP, provides its image.
template <class TextureInfo>
std::optional<TextureMap> mapOf(const tinygltf::Model& file, const TextureInfo& info) {
  if (info.index < 0 || file.textures[info.index].source < 0) return {};
  const tinygltf::Texture& texture = file.textures[info.index];
  TextureMap map{.image = static_cast<std::size_t>(texture.source), .uvSet = info.texCoord};
  if (texture.sampler >= 0) map.sampler = samplerOf(file.samplers[texture.sampler]);
  if (const auto* transform = extensionOf(info, "KHR_texture_transform")) {
    applyTransform(*transform, map);
  }
  return map;
}

tinygltf::TextureInfo textureInfoIn(const tinygltf::Value& owner, const std::string& key) {
  tinygltf::TextureInfo info;
  if (!owner.Has(key)) return info;
  const tinygltf::Value& value = owner.Get(key);
  info.index = value.Get("index").GetNumberAsInt();
  info.texCoord = static_cast<int>(numberOr(value, "texCoord", 0));
  if (value.Has("extensions"))
    info.extensions = value.Get("extensions").Get<tinygltf::Value::Object>();
  return info;
}

/// Stand-ins for the extensions without which a model would look plainly wrong.
void approximate(const tinygltf::Model& file, const tinygltf::Material& source,
                 Material& material) {
  if (const auto* glossy = extensionOf(source, "KHR_materials_pbrSpecularGlossiness")) {
    material.baseColor = vectorOr(*glossy, "diffuseFactor", glm::vec4(1));
    material.baseColorMap = mapOf(file, textureInfoIn(*glossy, "diffuseTexture"));
    material.metallic = 0;
    material.roughness = fraction(1 - numberOr(*glossy, "glossinessFactor", 1));
    material.metallicRoughnessMap.reset();
  }
  // A map says that only parts are clear, and the rest must not fade with them.
  const auto* glass = extensionOf(source, "KHR_materials_transmission");
  if (!glass || glass->Has("transmissionTexture") || material.alphaMode == AlphaMode::Mask) return;
  const float metal = material.metallicRoughnessMap ? 0 : material.metallic;
  const float clear = fraction(numberOr(*glass, "transmissionFactor", 0)) * (1 - metal);
  if (clear == 0) return;
  if (material.alphaMode == AlphaMode::Opaque) material.baseColor.a = 1;
  material.baseColor.a *= 1 - clear * (1 - kGlassAlpha);
  material.alphaMode = AlphaMode::Blend;
}

Material materialOf(const tinygltf::Model& file, const tinygltf::Material& source) {
  const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
  Material material{.name = source.name,
                    .baseColor = vectorOr(pbr.baseColorFactor, glm::vec4(1)),
                    .metallic = fraction(pbr.metallicFactor),
                    .roughness = fraction(pbr.roughnessFactor),
                    .emission = vectorOr(source.emissiveFactor, glm::vec3(0)),
                    .baseColorMap = mapOf(file, pbr.baseColorTexture),
                    .emissionMap = mapOf(file, source.emissiveTexture),
                    .metallicRoughnessMap = mapOf(file, pbr.metallicRoughnessTexture),
                    .normalMap = mapOf(file, source.normalTexture),
                    .occlusionMap = mapOf(file, source.occlusionTexture),
                    .normalScale = static_cast<float>(source.normalTexture.scale),
                    .occlusionStrength = fraction(source.occlusionTexture.strength),
                    .alphaCutoff = static_cast<float>(source.alphaCutoff),
                    .unlit = extensionOf(source, "KHR_materials_unlit") != nullptr,
                    .doubleSided = source.doubleSided};
  if (source.alphaMode == "MASK") material.alphaMode = AlphaMode::Mask;
  if (source.alphaMode == "BLEND") material.alphaMode = AlphaMode::Blend;
  if (const auto* strength = extensionOf(source, "KHR_materials_emissive_strength")) {
    material.emissionStrength = static_cast<float>(numberOr(*strength, "emissiveStrength", 1));
  }
  approximate(file, source, material);
  return material;
}

/// Moves a set numbered 2 or more to whichever of the two places the material leaves free.
UvSources assignUvSets(Material& material) {
  std::set<int> used;
  for (const auto map : kMaps) {
    if (material.*map) used.insert((material.*map)->uvSet);
  }
  if (used.size() > 2) fail("uses {} UV sets; the limit is 2", used.size());
  UvSources sources{0, 1};
  for (const int set : used) {
    if (set >= 2) sources[used.contains(sources[0]) ? 1 : 0] = set;
  }
  for (const auto map : kMaps) {
    if (material.*map) (material.*map)->uvSet = (material.*map)->uvSet == sources[0] ? 0 : 1;
  }
  return sources;
}

}  // namespace

void readMaterials(Import& import) {
  std::vector<Material>& materials = import.model.materials;
  for (const tinygltf::Material& source : import.file.materials) {
    materials.push_back(materialOf(import.file, source));
  }
  materials.push_back(materialOf(import.file, {}));
  for (std::size_t i = 0; i < materials.size(); ++i) {
    import.uvSources.push_back(within("materials", i, [&] { return assignUvSets(materials[i]); }));
  }
}

}  // namespace farfield::mesh::gltf
