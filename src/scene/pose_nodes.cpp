#include "scene/pose_nodes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <list>
#include <ranges>

#include "core/parallel.hpp"
#include "field/landscape.hpp"
#include "scene/anchors.hpp"
#include "scene/frames.hpp"
#include "space/rotation.hpp"

namespace farfield {
namespace {

/// An endless shape stops this many of its units from the eye, which leaves a field room to square
/// its point twice. It also reaches well past its origin, however far that is.
constexpr double kReach = 1e9;
constexpr double kReachPastOrigin = 1e4;

/// Whether shaders can hold its place and its scale.
bool fitsFloats(const Shape& shape) {
  const double unit = shape.spaceFromLocal.metresPerUnit();
  return unit > 1 / kEndless && unit < kEndless &&
         !shape.boxInSpace().cutTo(Box::around({}, glm::dvec3(kFarthest))).isEmpty();
}

/// What a node and all below it add to their parent. Plain unions need no group, so long chains of
/// them stay flat.
struct Parts {
  std::list<Shape> shapes;
  bool plain = true;
  int depth = 0;

  void add(Shape shape) {
    if (!shape.box.isEmpty() && !fitsFloats(shape)) shape = {.op = shape.op, .blend = shape.blend};
    plain = plain && (shape.isPlainUnion() || shape.type == Shape::Type::Volume);
    shapes.push_back(std::move(shape));
  }

  void prepend(Parts& earlier) {
    shapes.splice(shapes.begin(), earlier.shapes);
    plain = plain && earlier.plain;
    depth = std::max(depth, earlier.depth);
  }
};

struct Place {
  Vantage vantage;
  Transform eyeFromLocal;
  Transform spaceFromLocal;
  /// In the node's space, one unit of its parent's.
  double parentUnit = 1;
  /// Its space is that of a warped group, and not the eye's.
  bool isWarped = false;
  /// It, or a node above it, is subtracted.
  bool carves = false;
};

/// By node. A mesh with no children has none, as it is no part of any shape.
class Places {
 public:
  explicit Places(std::size_t nodes) : slots_(nodes, SceneLinks::kNone) {}

  bool has(int node) const { return slots_[node] != SceneLinks::kNone; }
  std::size_t size() const { return places_.size(); }
  /// From 0 up to the size.
  int slotOf(int node) const { return slots_[node]; }
  const Place& operator[](int node) const { return places_[slots_[node]]; }
  void add(int node, const Place& place) {
    slots_[node] = static_cast<int>(places_.size());
    places_.push_back(place);
  }

 private:
  std::vector<int> slots_;
  std::vector<Place> places_;
};

class NodePoser {
 public:
  explicit NodePoser(const Posing& posing)
      : posing_(posing), posed_(posing.posed), time_(posing.time), nodes_(posing.scene.nodes) {}

  UnsetVector<Transform> run() {
    std::vector<bool> isParent(nodes_.size());
    for (const int parent : posing_.links.nodeParents) {
      if (parent != SceneLinks::kNone) isParent[parent] = true;
    }
    for (const int index : posing_.links.nodeOrder) {
      if (isParent[index] || !posing_.links.nodes[index].hasMesh())
        places_.add(index, placeOf(index));
    }

    std::vector<Shape> shapes = settle(gatherRoots());
    const std::vector<Shape> halos = halosOf(shapes);
    for (const Shape& halo : halos) {
      posed_.widestGlow = std::max(posed_.widestGlow, posed_.parameters[*halo.glow].w);
    }
    posed_.solids = posed_.records.add(solidsOf(std::move(shapes)));
    posed_.marching.solids = posed_.solids.records;
    posed_.halos = posed_.records.add(halos);

    UnsetVector<Transform> eyeFromNode(nodes_.size());
    forEachRun(nodes_.size(), [&](std::size_t first, std::size_t end) {
      for (auto index = static_cast<int>(first); index < static_cast<int>(end); ++index) {
        eyeFromNode[index] = eyeFrom(index);
      }
    });
    return eyeFromNode;
  }

 private:
  Transform innerSpaceFrom(int index) const {
    return nodes_[index].warps.empty() ? places_[index].spaceFromLocal : Transform();
  }

  const Vantage& outerOf(int index, int frame) const {
    const int parent = posing_.links.nodeParents[index];
    return parent == SceneLinks::kNone ? posing_.frames[frame] : places_[parent].vantage;
  }

  Transform eyeFrom(int index) const {
    if (places_.has(index)) return places_[index].eyeFromLocal;
    const auto [frame, parentFromLocal] =
        placementAt(posing_.scene, posing_.links, index, time_, posing_.motion);
    return outerOf(index, frame) * parentFromLocal;
  }

  Place placeOf(int index) const {
    const auto [frame, parentFromLocal] =
        placementAt(posing_.scene, posing_.links, index, time_, posing_.motion);
    const int parent = posing_.links.nodeParents[index];
    const bool isRoot = parent == SceneLinks::kNone;
    const Vantage& outer = outerOf(index, frame);
    Place place{
        .vantage = outer.ofChild(parentFromLocal),
        .eyeFromLocal = outer * parentFromLocal,
        .isWarped = !isRoot && (places_[parent].isWarped || !nodes_[parent].warps.empty()),
        .carves = nodes_[index].op == Combine::Subtract || (!isRoot && places_[parent].carves)};
    const Transform spaceFromParent =
        place.isWarped ? innerSpaceFrom(parent) : outer.eyeFromLocal();
    place.spaceFromLocal = place.isWarped
                               ? spaceFromParent * Transform{parentFromLocal.linear,
                                                             parentFromLocal.translation.coarse}
                               : place.eyeFromLocal;
    place.parentUnit = spaceFromParent.metresPerUnit();
    return place;
  }

  /// Children before parents, without recursion, as a chain of nodes may be long.
  Parts gatherRoots() {
    // By slot. The last entry stands for the scene itself.
    std::vector<std::vector<int>> children(places_.size() + 1);
    for (int index = static_cast<int>(nodes_.size()) - 1; index >= 0; --index) {
      if (!places_.has(index)) continue;
      const int parent = posing_.links.nodeParents[index];
      (parent == SceneLinks::kNone ? children.back() : children[places_.slotOf(parent)])
          .push_back(places_.slotOf(index));
    }
    std::vector<Parts> added(places_.size());
    const auto gather = [&](const std::vector<int>& lastFirst) {
      Parts parts;
      for (const int child : lastFirst) parts.prepend(added[child]);
      return parts;
    };
    for (const int index : std::views::reverse(posing_.links.nodeOrder)) {
      if (!places_.has(index) || !isShown(places_[index])) continue;
      const int slot = places_.slotOf(index);
      added[slot] = partsOf(index, gather(children[slot]));
    }
    return gather(children.back());
  }

  static bool isShown(const Place& place) {
    return place.eyeFromLocal.isInvertible() && place.spaceFromLocal.isInvertible();
  }

  Parts partsOf(int index, Parts children) {
    const Node& node = nodes_[index];
    const bool isLeaf = children.shapes.empty() && node.warps.empty() &&
                        (!node.terrain || (node.op == Combine::Union && !node.bounds));
    Parts own;
    if (node.terrain || !node.field.name.empty()) {
      AnchoredShape made = ownShapeOf(index);
      if (isLeaf) finish(made.shape, index, made.anchor);
      own.add(std::move(made.shape));
    }
    children.prepend(own);
    if (isLeaf || (children.plain && changesNothing(node))) return children;

    Parts result{.depth = children.depth + 1};
    if (result.depth > kMaxGroupDepth) {
      failAt(node.origin, "joins, warps and bounds are nested more than {} deep", kMaxGroupDepth);
    }
    Shape group = groupOf(settle(std::move(children)));
    WidePoint anchor;
    if (!group.box.isEmpty() && !node.warps.empty()) {
      anchor = warp(group, index);
    } else if (!group.box.isEmpty() && node.bounds) {
      group.spaceFromLocal = places_[index].spaceFromLocal;
      group.box = group.box.mapped(group.spaceFromLocal.inverse());
    }
    finish(group, index, anchor);
    result.add(std::move(group));
    return result;
  }

  bool changesNothing(const Node& node) const {
    return node.op == Combine::Union && (node.blend.at(time_) == 0 || node.terrain) &&
           node.warps.empty() && !node.bounds && node.glow.at(time_) == glm::dvec3(0);
  }

  std::vector<Shape> settle(Parts parts) const {
    std::vector<Shape> shapes(std::make_move_iterator(parts.shapes.begin()),
                              std::make_move_iterator(parts.shapes.end()));
    joinLandscape(shapes, posed_.parameters);
    return shapes;
  }

  AnchoredShape ownShapeOf(int index) {
    const Place& place = places_[index];
    std::optional<AnchoredShape> made;
    if (!place.isWarped && nodes_[index].warps.empty()) {
      made = anchorField(posing_, index, place.vantage);
    }
    if (!made) made = {.shape = plainShapeOf(index)};
    if (!nodes_[index].terrain && index != posing_.divedNode) {
      made->shape.box = withinReach(made->shape.box, index, made->anchor);
    }
    made->shape.paint = paintOf(index);
    posed_.paintNodes[made->shape.paint] = index;
    Paint& paint = posed_.paints.back();
    paint.anchor = splitAnchor(made->anchor);
    if (index == posing_.divedNode) {
      paint.unitsPerMetre = static_cast<float>(1 / made->shape.spaceFromLocal.metresPerUnit());
    }
    return *std::move(made);
  }

  Shape plainShapeOf(int index) {
    const Node& node = nodes_[index];
    Shape shape{.type = Shape::Type::Field};
    if (node.terrain) {
      shape = volumeOf(*posed_.terrain.find(*node.terrain), posed_.parameters);
      shape.blend = node.blend.at(time_) * places_[index].parentUnit;
    } else {
      const auto field = posing_.call(kFieldHook, node.field);
      shape.call = field.call;
      shape.box = posing_.bounds.of(kBoundsHook, field.plugin, field.arguments, posed_.moment);
      shape.isExact = posed_.plugins.isExact(field.call.kind);
      shape.ownBox = shape.box;
    }
    shape.spaceFromLocal = innerSpaceFrom(index);
    return shape;
  }

  /// Returns the group's anchor.
  WidePoint warp(Shape& group, int index) {
    const Place& place = places_[index];
    const WidePoint anchor =
        place.isWarped ? WidePoint() : anchorWarps(posing_, index, place.vantage);
    group.spaceFromLocal = place.spaceFromLocal;
    if (!place.isWarped) group.spaceFromLocal.translation = place.vantage(anchor);
    for (const ShaderUse& use : nodes_[index].warps) {
      const bool isOutermost = &use == &nodes_[index].warps.back();
      const auto bent = posing_.call(kWarpHook, use);
      group.warps.push_back(bent.call);
      group.box = withinReach(
          posing_.bounds.of(kWarpBoundsHook, bent.plugin, bent.arguments, posed_.moment, group.box),
          index, isOutermost ? anchor : WidePoint());
    }
    return anchor;
  }

  /// Applies what concerns the node together with its children.
  void finish(Shape& shape, int index, const WidePoint& anchor) {
    const Node& node = nodes_[index];
    if (node.bounds)
      shape.box = shape.box.cutTo(Box::around(-anchor.coarse, node.bounds->at(time_)));
    shape.op = node.op;
    const double blend = node.blend.at(time_);
    shape.blend =
        node.op == Combine::Morph ? std::min(blend, 1.0) : blend * places_[index].parentUnit;
    shape.restPosition = node.position.at(0);
    if (const glm::dvec3 glow = node.glow.at(time_); glow != glm::dvec3(0)) {
      shape.glow = posed_.parameters.add({glm::dvec4(glow, node.glowRadius.at(time_))});
    }
  }

  /// Gives a box's endless sides an end. A carving keeps them, or what it carves would be left with
  /// a wall where both end.
  Box withinReach(Box box, int index, const WidePoint& anchor) const {
    const Place& place = places_[index];
    const glm::dvec3 eye = place.vantage.eye.from(anchor);
    if (!place.carves) {
      const double reach = std::max(kReach, kReachPastOrigin * glm::length(eye));
      const glm::dvec3 endless(kEndless / 10);
      box = {glm::mix(box.low, eye - reach, glm::lessThan(box.low, -endless)),
             glm::mix(box.high, eye + reach, glm::greaterThan(box.high, endless))};
    }
    return box.cutTo(Box::around(eye, kFarthest * place.eyeFromLocal.unitsPerMetre()));
  }

  PaintId paintOf(int index) {
    const Node& node = nodes_[index];
    Paint paint = plainPaintOf(node, places_[index].eyeFromLocal, time_);
    if (!node.material.name.empty())
      paint.material = posing_.call(kMaterialHook, node.material).call;
    posed_.paints.push_back(paint);
    return static_cast<PaintId>(posed_.paints.size() - 1);
  }

  const Posing& posing_;
  PosedScene& posed_;
  double time_;
  const std::vector<Node>& nodes_;
  Places places_{nodes_.size()};
};

}  // namespace

Paint plainPaintOf(const Node& node, const Transform& eyeFromLocal, double time) {
  const glm::dmat3 localFromEye = glm::transpose(rotationOf(eyeFromLocal.linear));
  return {.localFromEye = glm::mat3x4(glm::mat3(localFromEye)),
          .color = node.color.at(time),
          .roughness = static_cast<float>(node.roughness.at(time)),
          .emission = node.emission.at(time),
          .unitsPerMetre = static_cast<float>(1 / eyeFromLocal.metresPerUnit()),
          .rim = node.rim.at(time)};
}

UnsetVector<Transform> poseNodes(const Posing& posing) { return NodePoser(posing).run(); }

}  // namespace farfield
