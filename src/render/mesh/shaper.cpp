#include "render/mesh/shaper.hpp"

#include <cmath>
#include <utility>

#include "scene/plugin_library.hpp"
#include "scene/poser.hpp"

namespace farfield::raster {
namespace {

bool has(const MeshSource& source, const Hook& hook) {
  return source.material && source.material->defines(hook.signature());
}

/// Of the arguments at every time.
Hash hashOf(const ShaderUse& use, Hash hash) {
  for (const auto& [name, argument] : use.params) {
    hash = hash.then(name);
    for (const Number& number : argument.components) {
      const Curve& curve = number.curve();
      hash = hash.then(gl::bytesOf(number.at(0))).then(gl::bytesOf(curve.keys));
      hash = hash.then(gl::bytesOf(curve.interpolation)).then(gl::bytesOf(curve.extension));
    }
  }
  return hash;
}

template <class T, class Change>
mesh::SharedArray<T> changed(const mesh::SharedArray<T>& array, const Change& change) {
  std::vector<T> result;
  result.reserve(array.size());
  for (const T& element : array) result.push_back(change(element));
  return result;
}

glm::vec3 directionOf(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  return std::isnormal(length) ? vector / length : glm::dvec3(0);
}

/// Moves and colours the shape's vertices as their points are, and returns where they were before.
std::vector<glm::vec3> applyStates(mesh::Primitive& shape, const Web& web,
                                   std::span<const PointState> states) {
  std::vector<glm::vec3> positions(shape.positions.begin(), shape.positions.end());
  std::vector<glm::vec3> previous = positions;
  std::vector<glm::vec4> colors(shape.colors.begin(), shape.colors.end());
  colors.resize(positions.size(), glm::vec4(1));
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    if (web.pointOf(vertex) == Web::kNoPoint) continue;
    const PointState& state = states[web.pointOf(vertex)];
    positions[vertex] = state.position;
    previous[vertex] = state.previous;
    const glm::bvec4 isColor = glm::greaterThan(state.color, glm::vec4(0));
    colors[vertex] *= glm::mix(glm::vec4(0), glm::min(state.color, 1e4F), isColor);
  }
  shape.bounds = {};
  for (const PointState& state : states) {
    shape.bounds = shape.bounds.joined({glm::dvec3(state.position), glm::dvec3(state.position)});
  }
  shape.positions = std::move(positions);
  shape.colors = std::move(colors);
  return previous;
}

void checkPositions(std::span<const PointState> states, const ShaderUse& material, double time) {
  for (const PointState& state : states) {
    if (glm::all(glm::lessThan(glm::abs(state.position), glm::vec4(1e18F)))) continue;
    failAt(material.origin, "by {} s, {} has moved a vertex to [{}, {}, {}]", time, material.name,
           state.position.x, state.position.y, state.position.z);
  }
}

}  // namespace

mesh::Primitive placed(mesh::Primitive primitive, const Transform& transform) {
  const glm::dmat3& linear = transform.linear;
  if (linear == glm::dmat3(1) && transform.translation == glm::dvec3(0)) return primitive;
  const glm::dmat3 normalTurn =
      transform.isInvertible() ? glm::transpose(transform.inverse().linear) : linear;
  const float handedness = glm::determinant(linear) < 0 ? -1 : 1;
  primitive.positions = changed(primitive.positions, [&](glm::dvec3 p) { return transform(p); });
  primitive.normals =
      changed(primitive.normals, [&](glm::dvec3 n) { return directionOf(normalTurn * n); });
  primitive.tangents = changed(primitive.tangents, [&](glm::vec4 t) {
    return glm::vec4(directionOf(linear * glm::dvec3(t)), t.w * handedness);
  });
  primitive.bounds = primitive.bounds.mapped(transform);
  return primitive;
}

Pieces Shaper::piecesOf(const Scene& scene, const PosedScene& posed, double time) {
  skinned_.sweep();
  stillPoses_.sweep();
  resting_.sweep();
  simulations_.sweep();
  morphed_.sweep();
  morpher_.sweep();

  parts_.clear();
  std::vector<std::uint32_t> firstParts{0};
  for (const MeshSource& source : posed.meshSources) {
    addParts(scene, source, posed.moment, time);
    firstParts.push_back(static_cast<std::uint32_t>(parts_.size()));
  }
  pieces_.clear();
  for (std::uint32_t mesh = 0; mesh < posed.meshes.size(); ++mesh) {
    const std::uint32_t source = posed.meshes[mesh].source;
    for (std::uint32_t part = firstParts[source]; part < firstParts[source + 1]; ++part) {
      pieces_.push_back({mesh, part});
    }
  }
  return {posed, parts_, pieces_};
}

void Shaper::addParts(const Scene& scene, const MeshSource& source, const Moment& moment,
                      double time) {
  static const Transform kInPlace;
  const Node& node = scene.nodes[source.node];
  const bool morphs = has(source, kSimulateHook) || has(source, kDisplaceHook);
  for (const mesh::Instance& instance : source.posed->pose.instances) {
    const Order order{scene, node, source, instance, moment, time};
    if (morphs) {
      const Shaped& shaped = morphed(order);
      parts_.push_back({source, node.mesh, instance, shaped.shape, kInPlace, &shaped.previous});
    } else {
      parts_.push_back({source, node.mesh, instance, skinned(order), instance.modelFromPrimitive});
    }
  }
}

const mesh::Primitive& Shaper::skinned(const Order& order) {
  const mesh::Instance& instance = order.instance;
  const mesh::Model& model = *order.source.posed->model;
  const mesh::Primitive& rest = model.primitives[instance.primitive];
  if (!instance.isDeformed()) return rest;
  const auto deform = [&] { return Shaped{order.source.posed, mesh::deform(model, instance)}; };
  return skinned_.get({&rest, instance.joints.data(), instance.weights.data()}, deform).shape;
}

std::shared_ptr<const Shaper::Resting> Shaper::restingOf(const Order& order) {
  const std::shared_ptr<const mesh::Model>& model = order.source.posed->model;
  const std::size_t index = &order.instance - order.source.posed->pose.instances.data();
  return resting_.get({model.get(), index}, [&] {
    const auto pose = [&] { return PosedModel{model, mesh::poseModel(*model, 0, {"none"})}; };
    const mesh::Instance& still = stillPoses_.get(model.get(), pose).pose.instances[index];
    const mesh::Primitive shape = placed(mesh::deform(*model, still), still.modelFromPrimitive);
    Resting resting{model, Web(shape)};
    resting.anchors = resting.web.anchorsOf(shape, still.mirrored);
    resting.uploadedAnchors = morpher_.upload(resting.anchors);
    resting.links = morpher_.upload(resting.web.links());
    return std::make_shared<const Resting>(std::move(resting));
  });
}

std::vector<PointState> Shaper::simulate(const Order& order, Simulation& simulation) {
  const double rate = order.node.mesh.rate;
  // A time that stands for a whole step may have been rounded to just below it.
  const double wanted = std::max(std::floor(order.time * rate + 1e-6), 0.0);
  if (!simulation.points.states || wanted < static_cast<double>(simulation.steps)) {
    const Resting& resting = *simulation.resting;
    simulation.points = {};
    simulation.points =
        morpher_.upload(resting.uploadedAnchors, resting.links, statesAtRest(resting.anchors));
    simulation.steps = 0;
  }
  const ShaderUse& material = order.node.material;
  if (wanted > static_cast<double>(simulation.steps + kMaxStepsAtOnce)) {
    failAt(material.origin, "simulating {} up to {} s would take more than {} steps at once",
           material.name, order.time, kMaxStepsAtOnce);
  }
  // The sun stays as it starts, so that the key need not cover its curves.
  Moment moment = momentAt(order.scene, 0);
  for (; static_cast<double>(simulation.steps) < wanted; ++simulation.steps) {
    const double time = static_cast<double>(simulation.steps + 1) / rate;
    moment.time = momentAt(order.scene, time).time;
    morpher_.run({kSimulateHook, order.source.material,
                  argumentsOf(*order.source.material, material, time), moment, 1 / rate},
                 simulation.points);
  }
  return simulation.points.states->read<PointState>();
}

const Shaper::Shaped& Shaper::morphed(const Order& order) {
  const std::shared_ptr<const Resting> resting = restingOf(order);
  const MeshSource& source = order.source;
  const ShaderUse& material = order.node.material;
  const Hash rules = hashOf(material, source.material->hash)
                         .then(gl::bytesOf(order.node.mesh.rate))
                         .then(gl::bytesOf(order.scene.render.timePeriod))
                         .then(gl::bytesOf(momentAt(order.scene, 0)));
  const auto start = [&] { return Simulation{resting}; };
  Simulation* simulation =
      has(source, kSimulateHook) ? &simulations_.get({resting.get(), rules}, start) : nullptr;
  const Hash inputs = rules.then(gl::bytesOf(order.moment)).then(gl::bytesOf(order.time));

  return morphed_.get({&order.instance, inputs}, [&] {
    const bool mirrored = order.instance.mirrored;
    const Web& web = resting->web;
    mesh::Primitive shape = placed(skinned(order), order.instance.modelFromPrimitive);
    const bool isAnimated = !source.posed->model->animations.empty();
    const std::vector<Anchor> anchors =
        isAnimated ? web.anchorsOf(shape, mirrored) : resting->anchors;

    // An animation carries the simulation along with it.
    std::vector<PointState> states =
        simulation ? simulate(order, *simulation) : statesAtRest(anchors);
    for (std::size_t i = 0; simulation && isAnimated && i < states.size(); ++i) {
      const glm::vec4 carried(anchors[i].rest - resting->anchors[i].rest, 0);
      states[i].position += carried;
      states[i].previous += carried;
    }
    if (has(source, kDisplaceHook)) {
      Morpher::Points points = morpher_.upload(
          isAnimated ? morpher_.upload(anchors) : resting->uploadedAnchors, resting->links, states);
      morpher_.run(
          {kDisplaceHook, source.material, argumentsOf(*source.material, material, order.time),
           order.moment, 1.0 / order.node.mesh.rate},
          points);
      const std::vector<PointState> simulated =
          std::exchange(states, points.states->read<PointState>());
      for (std::size_t i = 0; i < states.size(); ++i) {
        states[i].previous = states[i].position - (simulated[i].position - simulated[i].previous);
      }
    }
    checkPositions(states, material, order.time);

    std::vector<glm::vec3> previous = applyStates(shape, web, states);
    if (!shape.normals.empty() && shape.topology == mesh::Topology::Triangles) {
      shape.normals = web.normalsOf(shape, mirrored);
    }
    return Shaped{source.posed, std::move(shape), std::move(previous)};
  });
}

}  // namespace farfield::raster
