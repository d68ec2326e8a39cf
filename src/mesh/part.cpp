#include "mesh/part.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/names.hpp"
#include "mesh/gltf.hpp"

namespace farfield::mesh {
namespace {

glm::dvec3 restingPlaceOf(const Model& model, std::size_t index) {
  glm::dvec3 place(0);
  for (std::optional<std::size_t> at = index; at; at = model.nodes[*at].parent) {
    const Node& node = model.nodes[*at];
    place = node.matrix.value_or(node.placement.transform())(place);
  }
  return place;
}

void putUnder(Node root, Model& model) {
  for (Node& node : model.nodes) node.parent = node.parent ? *node.parent + 1 : 0;
  model.nodes.insert(model.nodes.begin(), std::move(root));
  for (Skin& skin : model.skins) {
    for (std::size_t& joint : skin.joints) ++joint;
  }
  for (Animation& animation : model.animations) {
    for (Channel& channel : animation.channels) ++channel.node;
  }
}

}  // namespace

std::optional<ModelName> parseModelName(std::string_view text) {
  // Folders, files and nodes may all have a # in their names.
  if (isGltfPath(text)) return ModelName{std::string(text)};
  for (auto at = text.rfind('#'); at != std::string_view::npos && at > 0;
       at = text.rfind('#', at - 1)) {
    const std::string file(text.substr(0, at));
    if (isGltfPath(file)) return ModelName{file, std::string(text.substr(at))};
  }
  return {};
}

Model partOf(const Model& whole, const std::string& node) {
  std::vector<std::string> names;
  names.reserve(whole.nodes.size());
  for (const Node& each : whole.nodes) names.push_back(each.name);
  const auto chosen = static_cast<std::size_t>(std::ranges::find(names, node) - names.begin());
  if (chosen == names.size()) fail("the model has no node '{}'{}", node, didYouMean(node, names));

  // The other nodes stay, empty, since they may be its parents or its joints.
  Model part = whole;
  std::vector<bool> isInside(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    Node& each = part.nodes[index];
    isInside[index] = index == chosen || (each.parent && isInside[*each.parent]);
    if (isInside[index]) continue;
    each.primitives = {};
    each.camera.reset();
    each.light.reset();
  }
  putUnder({.placement = {.translation = -restingPlaceOf(whole, chosen)}}, part);
  return part;
}

}  // namespace farfield::mesh
