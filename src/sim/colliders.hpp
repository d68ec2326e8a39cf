#pragma once

#include <map>
#include <tuple>

#include "scene/field_evaluator.hpp"
#include "scene/gravity.hpp"
#include "scene/poser.hpp"
#include "space/floating_origin.hpp"

namespace farfield::sim {

/// What bodies meet: the scene without them. It keeps its own f64 positions and is posed afresh
/// about each focus, so no error gathers in it.
class Colliders {
 public:
  struct Posed {
    PosedScene scene;
    Gravity gravity;
  };

  Colliders(const Scene& scene, const SceneLinks& links);

  /// Whether nothing in it can ever move.
  bool isStill() const { return isStill_; }

  /// It lasts until `forgetUnused`.
  const Posed& about(const Location& focus, double time);
  FieldEvaluator& fieldOf(const Posed& posed);
  /// Drops what has not been asked for since the last call.
  void forgetUnused();

 private:
  using Key = std::tuple<int, PointKey, double>;

  Scene scene_;
  SceneLinks links_;
  bool isStill_ = false;
  Poser poser_;
  FieldEvaluator field_;
  const Posed* loaded_ = nullptr;
  std::map<Key, Posed> used_;
  std::map<Key, Posed> unused_;
};

}  // namespace farfield::sim
