#include "scene/mesh_library.hpp"

#include <utility>

#include "mesh/gltf.hpp"
#include "mesh/part.hpp"
#include "mesh/shapes.hpp"

namespace farfield {
namespace {

mesh::Model load(const std::string& name, const MeshUse& use) {
  if (mesh::isGltfPath(name)) return mesh::loadGltf(name, use.scene);
  mesh::Primitive shape = mesh::shapeNamed(name, use.detail);
  const bool isFlat = shape.bounds.halfSize().y == 0;
  return mesh::modelOf(std::move(shape), {.doubleSided = isFlat});
}

}  // namespace

std::shared_ptr<const mesh::Model> MeshLibrary::modelOf(const MeshUse& use) {
  if (use.model) return use.model;
  const mesh::ModelName name = mesh::parseModelName(use.name).value_or(mesh::ModelName{use.name});
  const auto get = [&](const std::string& key, const auto& make) {
    return models_.get({key, use.scene, use.detail, versionOf(name.file)}, [&] {
      return std::make_shared<const mesh::Model>(blaming(use.origin, make));
    });
  };
  auto whole = get(name.file, [&] { return load(name.file, use); });
  if (name.fragment.empty()) return whole;
  return get(use.name, [&] { return mesh::partOf(*whole, name.fragment.substr(1)); });
}

std::shared_ptr<const PosedModel> MeshLibrary::poseOf(const MeshUse& use, double time) {
  const std::shared_ptr<const mesh::Model> model = modelOf(use);
  const double seconds = model->animations.empty() ? 0 : (use.time ? use.time->at(time) : time);
  return poses_.get({model.get(), seconds, use.animation, use.loop}, [&] {
    const auto pose = [&] { return mesh::poseModel(*model, seconds, {use.animation, use.loop}); };
    return std::make_shared<const PosedModel>(model, blaming(use.origin, pose));
  });
}

void MeshLibrary::startFrame() {
  versions_.clear();
  models_.sweep();
  poses_.sweep();
}

MeshLibrary::Version MeshLibrary::versionOf(const std::string& file) {
  const auto [entry, isNew] = versions_.try_emplace(file);
  if (isNew && mesh::isGltfPath(file)) {
    std::error_code leftToTheLoader;
    entry->second = {std::filesystem::last_write_time(file, leftToTheLoader),
                     std::filesystem::file_size(file, leftToTheLoader)};
    Version& seen = lastSeen_.try_emplace(file, entry->second).first->second;
    if (std::exchange(seen, entry->second) != entry->second) ++revision_;
  }
  return entry->second;
}

}  // namespace farfield
