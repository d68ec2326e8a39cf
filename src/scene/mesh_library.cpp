#include "scene/mesh_library.hpp"

#include <utility>

#include "mesh/gltf.hpp"
#include "mesh/shapes.hpp"

namespace farfield {
namespace {

mesh::Model load(const MeshUse& use) {
  if (mesh::isGltfPath(use.name)) return mesh::loadGltf(use.name, use.scene);
  mesh::Primitive shape = mesh::shapeNamed(use.name, use.detail);
  const bool isFlat = shape.bounds.halfSize().y == 0;
  return mesh::modelOf(std::move(shape), {.doubleSided = isFlat});
}

}  // namespace

std::shared_ptr<const mesh::Model> MeshLibrary::modelOf(const MeshUse& use) {
  if (use.model) return use.model;
  return models_.get({use.name, use.scene, use.detail, versionOf(use.name)}, [&] {
    return std::make_shared<const mesh::Model>(blaming(use.origin, [&] { return load(use); }));
  });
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
