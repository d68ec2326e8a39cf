#include <algorithm>

#include "core/host_math.hpp"
#include "mesh/choice.hpp"
#include "mesh/gltf/import.hpp"

namespace farfield::mesh::gltf {
namespace {

constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
constexpr std::size_t kMaxInstances = std::size_t{1} << 21;

using Parents = std::vector<std::optional<std::size_t>>;

Parents parentsIn(const Document& file) {
  Parents parents(file.children.size());
  for (std::size_t node = 0; node < parents.size(); ++node) {
    for (const int child : file.children[node]) {
      if (parents[child]) {
        fail("nodes[{}]: is a child of both nodes[{}] and nodes[{}]", child, *parents[child], node);
      }
      parents[child] = node;
    }
  }
  return parents;
}

/// Depth first, so that parents come before their children.
std::vector<std::size_t> orderNodes(const Document& file, const Parents& parents) {
  std::vector<std::size_t> order;
  std::vector<bool> reached(parents.size());
  std::vector<std::size_t> pending;
  for (std::size_t node = parents.size(); node-- > 0;) {
    if (!parents[node]) pending.push_back(node);
  }
  while (!pending.empty()) {
    const std::size_t node = order.emplace_back(pending.back());
    reached[node] = true;
    pending.pop_back();
    pending.insert(pending.end(), file.children[node].rbegin(), file.children[node].rend());
  }
  if (order.size() == parents.size()) return order;

  std::size_t node = std::find(reached.begin(), reached.end(), false) - reached.begin();
  for (; !reached[node]; node = *parents[node]) reached[node] = true;
  fail("nodes[{}]: is its own ancestor, in a cycle", node);
}

/// Marks the scene's roots. A file with no scenes shows everything.
std::vector<bool> rootsOf(const tinygltf::Model& file, const Parents& parents,
                          const std::string& wanted) {
  const bool everything = file.scenes.empty() && wanted.empty();
  std::vector<bool> roots(parents.size(), everything);
  if (everything) return roots;
  std::vector<std::string> names(file.scenes.size());
  std::ranges::transform(file.scenes, names.begin(), &tinygltf::Scene::name);
  const std::size_t scene =
      wanted.empty() ? std::max(file.defaultScene, 0) : choose("scene", wanted, names);
  for (const int node : file.scenes[scene].nodes) {
    if (parents[node]) {
      fail("scenes[{}]: its root nodes[{}] is a child of nodes[{}]", scene, node, *parents[node]);
    }
    roots[node] = true;
  }
  return roots;
}

template <class Number>
Transform transformOf(const Number* m) {
  return {{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

glm::dquat rotationOf(const glm::dvec4& xyzw) {
  return glm::normalize(glm::dquat(xyzw.w, glm::dvec3(xyzw)));
}

Camera cameraOf(const tinygltf::Camera& source) {
  if (source.type == "perspective") {
    if (source.perspective.znear <= 0) fail("znear must be more than 0");
    return {.name = source.name,
            .fov = host::toDegrees(source.perspective.yfov),
            .near = source.perspective.znear};
  }
  if (source.orthographic.ymag == 0) fail("ymag must not be 0");
  return {.name = source.name,
          .orthographic = true,
          .height = 2 * std::abs(source.orthographic.ymag),
          .near = source.orthographic.znear};
}

Light lightOf(const tinygltf::Light& source) {
  Light light{.color = vectorOr(source.color, glm::dvec3(1)), .intensity = source.intensity};
  if (source.range > 0) light.range = source.range;
  if (source.type == "directional") light.type = LightType::Directional;
  if (source.type == "spot") {
    light.type = LightType::Spot;
    light.outerAngle = host::toDegrees(source.spot.outerConeAngle);
    light.innerAngle = std::min(host::toDegrees(source.spot.innerConeAngle), light.outerAngle);
  }
  return light;
}

Skin skinOf(Import& import, const tinygltf::Skin& source) {
  Skin skin{.jointFromBind = std::vector<Transform>(source.joints.size())};
  for (const int joint : source.joints) skin.joints.push_back(import.nodeOf[joint]);
  if (source.inverseBindMatrices < 0) return skin;
  const auto matrices = import.accessors.read<float>(source.inverseBindMatrices, 16);
  if (matrices.size() / 16 < skin.joints.size()) {
    fail("has {} joints, but {} inverseBindMatrices", skin.joints.size(), matrices.size() / 16);
  }
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    skin.jointFromBind[joint] = transformOf(&matrices[16 * joint]);
  }
  return skin;
}

std::vector<Transform> copiesOf(Import& import, const tinygltf::Value& instancing) {
  const std::map<std::string, int> attributes = indicesIn(instancing, "attributes");
  std::optional<std::size_t> count;
  for (const auto& [name, accessor] : attributes) {
    const std::size_t own = import.accessors.layoutOf(accessor).count;
    if (count && own != count) fail("{} has {} elements, but others have {}", name, own, *count);
    count = own;
  }
  if (count > kMaxInstances) fail("has {} instances; the limit is {}", *count, kMaxInstances);
  const auto read = [&]<class Vector>(const char* name, Vector) {
    if (!attributes.contains(name)) return SharedArray<Vector>();
    return within(
        name, [&] { return import.accessors.read<Vector>(attributes.at(name), Vector::length()); });
  };
  const auto translations = read("TRANSLATION", glm::vec3());
  const auto rotations = read("ROTATION", glm::vec4());
  const auto scales = read("SCALE", glm::vec3());
  std::vector<Transform> copies(count.value_or(0));
  for (std::size_t i = 0; i < copies.size(); ++i) {
    Placement placement;
    if (!translations.empty()) placement.translation = translations[i];
    if (!rotations.empty()) placement.rotation = rotationOf(rotations[i]);
    if (!scales.empty()) placement.scale = scales[i];
    copies[i] = placement.transform();
  }
  return copies;
}

/// How many joints a skin must have.
std::size_t jointsNeededBy(const Influences& influences) {
  std::size_t needed = 0;
  for (std::size_t vertex = 0; vertex < influences.joints.size(); ++vertex) {
    for (int slot = 0; slot < 4; ++slot) {
      if (influences.weights[vertex][slot] == 0) continue;
      needed = std::max<std::size_t>(needed, influences.joints[vertex][slot] + 1);
    }
  }
  return needed;
}

/// Puts meshes on nodes, and reads each the first time that it is needed.
class MeshReader {
 public:
  explicit MeshReader(Import& import)
      : import_(import), meshes_(import.document.meshTexts.size()) {}

  void attach(std::size_t index, const tinygltf::Node& source, Node& node) {
    std::optional<Mesh>& mesh = meshes_[source.mesh];
    if (!mesh) mesh = read(source.mesh);
    within("nodes", index, [&] {
      node.primitives = mesh->primitives;
      node.weights =
          source.weights.empty() ? mesh->weights : weightsOf(source.weights, mesh->weights.size());
      if (source.skin >= 0) node.skin = source.skin;
      if (node.skin && mesh->joints > import_.model.skins[source.skin].joints.size()) {
        fail("its mesh uses joint {}, which skins[{}] does not have", mesh->joints - 1,
             source.skin);
      }
      if (const auto* instancing = extensionOf(source, kInstancing);
          instancing && !node.primitives.empty()) {
        node.copies = within(kInstancing, [&] { return copiesOf(import_, *instancing); });
      }
      instances_ += node.primitives.size() * std::max<std::size_t>(node.copies.size(), 1);
      if (instances_ > kMaxInstances) fail("the scene has more than {} instances", kMaxInstances);
    });
  }

 private:
  struct Mesh {
    SharedArray<std::size_t> primitives;
    SharedArray<float> weights;
    std::size_t joints = 0;
  };

  static std::vector<float> weightsOf(const std::vector<double>& given, std::size_t targets) {
    if (given.empty() || targets == 0) return std::vector<float>(targets);
    if (given.size() != targets) fail("has {} weights for {} morph targets", given.size(), targets);
    return {given.begin(), given.end()};
  }

  Mesh read(int index) {
    const tinygltf::Mesh source = import_.document.takeMesh(index);
    std::vector<std::size_t> primitives;
    std::size_t targets = 0;
    std::size_t joints = 0;
    for (const auto& part : source.primitives) targets = std::max(targets, part.targets.size());
    for (std::size_t i = 0; i < source.primitives.size(); ++i) {
      within(fmt::format("meshes[{}].primitives", index), i, [&] {
        std::optional<Primitive> primitive = readPrimitive(import_, source.primitives[i]);
        if (!primitive) return;
        if (!primitive->targets.empty() && primitive->targets.size() != targets) {
          fail("has {} morph targets, but another has {}", primitive->targets.size(), targets);
        }
        import_.budget.spend(targets, sizeof(MorphTarget));
        primitive->targets.resize(targets);
        for (const Influences& set : primitive->influences) {
          const auto [entry, isNew] =
              jointsNeeded_.try_emplace({set.joints.data(), set.weights.data()});
          if (isNew) entry->second = jointsNeededBy(set);
          joints = std::max(joints, entry->second);
        }
        primitives.push_back(import_.model.primitives.size());
        import_.model.primitives.push_back(std::move(*primitive));
      });
    }
    return {std::move(primitives),
            within("meshes", index, [&] { return weightsOf(source.weights, targets); }), joints};
  }

  Import& import_;
  std::vector<std::optional<Mesh>> meshes_;
  std::map<std::pair<const void*, const void*>, std::size_t> jointsNeeded_;
  std::size_t instances_ = 0;
};

}  // namespace

void readNodes(Import& import, const std::string& scene) {
  const tinygltf::Model& file = import.file;
  const Parents parents = parentsIn(import.document);
  const std::vector<std::size_t> order = orderNodes(import.document, parents);
  import.nodeOf.resize(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) import.nodeOf[order[i]] = i;
  for (std::size_t i = 0; i < file.skins.size(); ++i) {
    import.model.skins.push_back(within("skins", i, [&] { return skinOf(import, file.skins[i]); }));
  }

  std::vector<bool> shown = rootsOf(file, parents, scene);
  MeshReader meshes(import);
  import.model.primitives.reserve(import.document.meshTexts.size());
  import.model.nodes.reserve(order.size());
  for (const std::size_t index : order) {
    const tinygltf::Node source = import.document.takeNode(index);
    Node& node = import.model.nodes.emplace_back();
    node.name = source.name;
    node.placement = {vectorOr(source.translation, glm::dvec3(0)),
                      rotationOf(vectorOr(source.rotation, glm::dvec4(0, 0, 0, 1))),
                      vectorOr(source.scale, glm::dvec3(1))};
    if (!source.matrix.empty()) node.matrix = transformOf(source.matrix.data());
    if (const auto parent = parents[index]) {
      node.parent = import.nodeOf[*parent];
      shown[index] = shown[*parent];
    }
    if (!shown[index]) continue;

    if (source.mesh >= 0) meshes.attach(index, source, node);
    if (source.camera >= 0) {
      node.camera =
          within("cameras", source.camera, [&] { return cameraOf(file.cameras[source.camera]); });
    }
    if (const auto* light = extensionOf(source, "KHR_lights_punctual")) {
      node.light = lightOf(file.lights[light->Get("light").GetNumberAsInt()]);
    }
  }
}

}  // namespace farfield::mesh::gltf
