#pragma once

#include "mesh/gltf/accessors.hpp"
#include "mesh/model.hpp"

namespace farfield::mesh::gltf {

/// For each of a primitive's two UV sets, the n of the TEXCOORD_n that fills it.
using UvSources = std::array<int, 2>;

/// A document on its way to becoming a model. Each step below is one file of this folder.
struct Import {
  explicit Import(Document source)
      : document(std::move(source)),
        budget(document.storedBytes),
        accessors(std::move(document.accessors), budget) {}
  Import(const Import&) = delete;

  Document document;
  const tinygltf::Model& file = document.description;
  Budget budget;
  Accessors accessors;

  Model model;
  /// One for each of the model's materials.
  std::vector<UvSources> uvSources;
  /// The model's index of each of the file's nodes.
  std::vector<std::size_t> nodeOf;
};

/// The file's, then glTF's default one. Until `readImages`, maps hold the file's image numbers.
void readMaterials(Import& import);

/// With their skins, cameras, lights and meshes. Nodes outside the scene keep only their places,
/// for they may be joints.
void readNodes(Import& import, const std::string& scene);

/// None if it has no positions, which glTF says to skip.
std::optional<Primitive> readPrimitive(Import& import, const tinygltf::Primitive& source);

/// Fills the accessors of a primitive from its KHR_draco_mesh_compression, and returns its
/// triangles.
std::vector<std::uint32_t> decodeDraco(Import& import, const tinygltf::Primitive& source,
                                       const tinygltf::Value& extension);

void readAnimations(Import& import);

/// Decodes the images that primitives use. Materials that none uses lose their maps.
void readImages(Import& import);

}  // namespace farfield::mesh::gltf
