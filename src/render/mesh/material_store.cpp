#include "render/mesh/material_store.hpp"

#include <set>

#include "render/mesh/mipmaps.hpp"

namespace farfield::raster {
namespace {

constexpr int kLongestSide = 16384;

int halvingsOf(Extent size, int longestSide) {
  int halvings = 0;
  while (std::max(size.width, size.height) >> halvings > longestSide) ++halvings;
  return halvings;
}

std::uint32_t bitIf(bool condition, std::uint32_t bit) { return condition ? bit : 0; }

Map describe(const mesh::TextureMap& map, Address image, Extent size, bool isSrgb) {
  const mesh::Sampler& sampler = map.sampler;
  const auto wrapOf = [](mesh::Wrap wrap) { return static_cast<std::uint32_t>(wrap); };
  return {.image = image,
          .size = static_cast<std::uint32_t>(size.width | size.height << 16),
          .wrap = wrapOf(sampler.wrapU) | wrapOf(sampler.wrapV) << 2,
          .flags = bitIf(sampler.magnify == mesh::Filter::Linear, Map::kSmoothNear) |
                   bitIf(sampler.minify == mesh::Filter::Linear, Map::kSmoothFar) |
                   bitIf(sampler.mipmap == mesh::Filter::Linear, Map::kSmoothLevels) |
                   bitIf(isSrgb, Map::kSrgb) | bitIf(map.uvSet == 1, Map::kSecondUvs),
          .turn = {map.imageFromUv[0], map.imageFromUv[1]},
          .shift = map.imageFromUv[2],
          .lastLevel = sampler.mipmap ? static_cast<float>(levelCountOf(size) - 1) : 0};
}

float alphaCutoffOf(const mesh::Material& material) {
  // What is clearer than this takes up no layer.
  constexpr float kClear = 1.F / 512;
  if (material.alphaMode == mesh::AlphaMode::Mask) return material.alphaCutoff;
  return material.alphaMode == mesh::AlphaMode::Blend ? kClear : -1e30F;
}

}  // namespace

MaterialStore::MaterialStore(gl::Device& device, TexelPool& data)
    : data_(data), pool_(device, "meshes' images") {}

void MaterialStore::startFrame(std::span<const MeshSource> sources) {
  std::set<const mesh::Model*> models;
  for (const MeshSource& source : sources) models.insert(source.posed->model.get());
  const auto texelsUpTo = [&](int side) {
    std::size_t texels = 0;
    for (const mesh::Model* model : models) {
      for (const auto& image : model->images) {
        texels += image->size().area() >> 2 * halvingsOf(image->size(), side);
      }
    }
    return texels;
  };
  longestSide_ = kLongestSide;
  anyMaps_ = texelsUpTo(longestSide_) > 0;
  while (longestSide_ > 1 && texelsUpTo(longestSide_) > kMaxTexels) longestSide_ /= 2;
}

Address MaterialStore::find(const std::shared_ptr<const mesh::Model>& model, std::size_t material,
                            std::uint32_t flags) {
  const mesh::Material& source = model->materials[material];
  return materials_.get({&source, flags, longestSide_}, [&] { return store(model, source, flags); })
      .range.first();
}

void MaterialStore::sweep() {
  materials_.sweep();
  std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
}

std::shared_ptr<const MaterialStore::StoredImage> MaterialStore::imageOf(
    const std::shared_ptr<const Image>& image, bool isSrgb) {
  const int halvings = halvingsOf(image->size(), longestSide_);
  std::weak_ptr<const StoredImage>& known = images_[{image.get(), isSrgb, halvings}];
  if (auto stored = known.lock()) return stored;

  std::shared_ptr<const Image> top = image;
  for (int i = 0; i < halvings; ++i) top = std::make_shared<const Image>(halved(*top, isSrgb));
  auto stored =
      std::make_shared<const StoredImage>(image, top->size(), pool_.add(mipmapsOf(*top, isSrgb)));
  known = stored;
  return stored;
}

MaterialStore::StoredMaterial MaterialStore::store(const std::shared_ptr<const mesh::Model>& model,
                                                   const mesh::Material& material,
                                                   std::uint32_t flags) {
  Material packed{.baseColor = material.baseColor,
                  .emission = material.emission * material.emissionStrength,
                  .metallic = material.metallic,
                  .roughness = material.roughness,
                  .normalScale = material.normalScale,
                  .occlusionStrength = material.occlusionStrength,
                  .alphaCutoff = alphaCutoffOf(material),
                  .flags = flags | bitIf(material.unlit, Material::kUnlit) |
                           bitIf(material.alphaMode == mesh::AlphaMode::Blend, Material::kBlended)};
  const std::array maps{&material.baseColorMap, &material.emissionMap,
                        &material.metallicRoughnessMap, &material.normalMap,
                        &material.occlusionMap};
  StoredMaterial stored{model};
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const std::optional<mesh::TextureMap>& map = *maps[i];
    if (!map) continue;
    const bool isSrgb = maps[i] == &material.baseColorMap || maps[i] == &material.emissionMap;
    const StoredImage& image =
        *stored.images.emplace_back(imageOf(model->images[map->image], isSrgb));
    packed.maps[i] = describe(*map, image.range.first(), image.size, isSrgb);
    packed.mapBits |= 1U << i;
  }
  stored.range = data_.add(packed);
  return stored;
}

}  // namespace farfield::raster
