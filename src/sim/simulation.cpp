#include "sim/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "scene/camera_rig.hpp"
#include "scene/frames.hpp"
#include "scene/traveller.hpp"
#include "sim/jostle.hpp"
#include "sim/snapshot.hpp"
#include "sim/sweep.hpp"
#include "space/rotation.hpp"

namespace farfield {
namespace {

using sim::BodyState;
using sim::Mover;

/// How fast a body may turn to follow gravity, in radians a second.
constexpr double kTurnRate = 6;
/// A body that moves less than this many radii a second, and has friction, is at rest.
constexpr double kRestingSpeed = 2e-3;
/// Fast bodies among others cut a step into at most this many legs.
constexpr int kMostLegs = 256;

/// Turning no more than it must, a body keeps its heading all the way round a planet.
void standUp(BodyState& body, const glm::dvec3& gravity, double most) {
  if (!std::isnormal(glm::length(gravity))) return;
  const glm::dvec3 up = body.turn * glm::dvec3(0, 1, 0);
  const glm::dvec3 wanted = -glm::normalize(gravity);
  if (up == wanted) return;
  const double share = std::min(most / glm::distance(up, wanted), 1.0);
  body.turn = blend(body.turn, turnBetween(up, wanted) * body.turn, share);
}

void changeFrame(const sim::Patch& patch, const Eye& nearer) {
  const glm::dmat3 turn = glm::inverse(nearer.vantage.axes);
  for (Mover* mover : patch.movers) {
    const WidePoint position = nearer.vantage.eye + turn * mover->from(patch.focus.position);
    mover->cell = {nearer.frame, position.snapped()};
    mover->offset = position.from(mover->cell.position);
    mover->velocity = turn * mover->velocity;
    BodyState& body = *mover->state;
    body.turn = glm::quat_cast(turn) * body.turn;
    body.lastTurn = glm::quat_cast(turn) * body.lastTurn;
    body.lastMove = turn * body.lastMove;
  }
}

}  // namespace

struct Simulation::State {
  Scene scene;
  SceneLinks links = validate(scene);
  sim::Colliders colliders{scene, links};
  std::vector<sim::Form> forms;
  /// Its frames are the scene's.
  sim::Snapshot now;

  double timeOf(std::int64_t step) const {
    return static_cast<double>(step) / scene.simulation.rate;
  }

  FrameTree treeAbout(const Location& place) const {
    return {framesAt(scene, links, timeOf(now.steps)), links.frameOrder, place.asEye()};
  }

  std::size_t indexOf(int node) const {
    const auto found = std::ranges::lower_bound(forms, node, {}, &sim::Form::node);
    if (found == forms.end() || found->node != node) fail("node {} is not a body", node);
    return found - forms.begin();
  }

  std::vector<Mover> movers() {
    std::vector<Mover> all;
    all.reserve(forms.size());
    for (const sim::Form& form : forms) all.emplace_back(form, now.bodies[all.size()], now.origin);
    return all;
  }

  static std::vector<sim::Patch> patchesAwake(std::vector<Mover>& all) {
    std::vector<Mover*> awake;
    for (Mover& mover : all) {
      if (!mover.state->isAsleep()) awake.push_back(&mover);
    }
    return sim::patchesOf(awake);
  }

  void standUpAll(const sim::Patch& patch, double time, double most) {
    const Gravity& gravity = colliders.about(patch.focus, time).gravity;
    for (const Mover* mover : patch.movers) {
      standUp(*mover->state, gravity.at(mover->from(patch.focus.position)), most);
    }
  }

  /// Takes every leg of a step but the last, and returns the time at which that starts.
  double moveToLastLeg(std::vector<Mover>& all, double from, double to) {
    const double step = to - from;
    for (int leg = 1;; ++leg) {
      sim::jostle(all, step);
      const double safe = sim::safeSeconds(all, to - from, step);
      if (safe == to - from) return from;
      if (leg == kMostLegs) {
        sim::holdBackCrowded(all, to - from, step);
        return from;
      }
      const double until = std::min(from + safe, to);
      for (const sim::Patch& patch : patchesAwake(all)) {
        sim::sweep(colliders, patch, from, until, step);
      }
      from = until;
    }
  }

  void moveBodies(double from, double to) {
    for (BodyState& body : now.bodies) {
      body.lastMove = {};
      body.lastTurn = body.turn;
      body.wasHeldBack = false;
    }
    std::vector<Mover> all = movers();
    const double lastLeg = moveToLastLeg(all, from, to);
    for (const sim::Patch& patch : patchesAwake(all)) {
      sim::sweep(colliders, patch, lastLeg, to, to - from);
      standUpAll(patch, to, kTurnRate * (to - from));
      if (const auto nearer = nearerFrame(scene, links, patch.focus.asEye(), true)) {
        changeFrame(patch, *nearer);
      }
      for (Mover* mover : patch.movers) {
        const bool rests =
            colliders.isStill() && mover->hasTouched && mover->form->friction > 0 &&
            glm::length(mover->state->lastMove) < kRestingSpeed * mover->form->radius * (to - from);
        mover->state->stepsAtRest = rests ? mover->state->stepsAtRest + 1 : 0;
        if (mover->state->isAsleep()) mover->velocity = {};
        mover->store(now.origin);
      }
    }
    colliders.forgetUnused();
  }

  /// `lag` is the share of the last step that is yet to come.
  Motion::Moved placeOf(const BodyState& body, double lag) const {
    const auto [frame, cell] = body.position.cell(now.origin);
    return {frame,
            {glm::mat3_cast(blend(body.turn, body.lastTurn, lag)),
             cell + (glm::dvec3(body.position.fraction) - body.lastMove * lag)}};
  }

  Location anchor() const {
    const double time = timeOf(now.steps);
    int root = links.anchor == SceneLinks::kNone ? links.cameraParent : links.anchor;
    while (root != SceneLinks::kNone && links.nodeParents[root] != SceneLinks::kNone) {
      root = links.nodeParents[root];
    }
    Motion motion;
    if (root != SceneLinks::kNone && scene.nodes[root].body) {
      motion.nodes[root] = placeOf(now.bodies[indexOf(root)], 0);
    }
    if (links.anchor != SceneLinks::kNone) {
      const auto [frame, placement] = placementInFrame(scene, links, links.anchor, time, motion);
      return {frame, placement.translation};
    }
    const Eye eye =
        poseCamera(scene, scene.camera, links, framesAt(scene, links, time), time, motion).eye;
    return {eye.frame, eye.vantage.eye};
  }
};

Simulation::Simulation(Scene scene) : state_(new State{std::move(scene)}) {
  State& state = *state_;
  state.now.origin.frame = state.links.cameraFrame;
  for (int node = 0; node < std::ssize(state.scene.nodes); ++node) {
    const Node& owner = state.scene.nodes[node];
    if (!owner.body) continue;
    state.forms.push_back(sim::formOf(state.scene, node));
    const WidePoint position = owner.position.wideAt(0);
    const Location cell{state.links.nodeFrames[node], position.snapped()};
    state.now.bodies.push_back({.position = {state.now.origin, cell, position.from(cell.position)},
                                .velocity = owner.body->velocity});
  }
  std::vector<Mover> all = state.movers();
  for (const sim::Patch& patch : State::patchesAwake(all)) state.standUpAll(patch, 0, kEndless);
  for (BodyState& body : state.now.bodies) body.lastTurn = body.turn;
  follow(state.anchor());
}

Simulation::~Simulation() = default;

void Simulation::step() {
  // Should a user's shader fail, the state stays that of a whole step.
  const std::vector<BodyState> before = state_->now.bodies;
  try {
    state_->moveBodies(time(), state_->timeOf(steps() + 1));
  } catch (const Error&) {
    state_->now.bodies = before;
    throw;
  }
  ++state_->now.steps;
  follow(state_->anchor());
}

std::int64_t Simulation::stepsFor(double time) const {
  const SimulationSettings& settings = state_->scene.simulation;
  const double count = std::ceil(std::max(time, 0.0) * settings.rate);
  if (!std::isfinite(time) || count > static_cast<double>(steps() + kMaxSteps)) {
    failAt(settings.origin, "cannot simulate up to {} s: the limit is {} steps", time, kMaxSteps);
  }
  const auto whole = static_cast<std::int64_t>(count);
  return whole > 0 && state_->timeOf(whole - 1) >= time ? whole - 1 : whole;
}

void Simulation::advanceTo(double time) {
  for (const std::int64_t last = stepsFor(time); steps() < last;) step();
}

std::int64_t Simulation::steps() const { return state_->now.steps; }
double Simulation::time() const { return state_->timeOf(steps()); }
const Location& Simulation::origin() const { return state_->now.origin; }
std::int64_t Simulation::rebases() const { return state_->now.rebases; }
const Scene& Simulation::scene() const { return state_->scene; }

Motion Simulation::motionAt(double time) const {
  const double lag = std::clamp((this->time() - time) * scene().simulation.rate, 0.0, 1.0);
  Motion motion;
  for (std::size_t index = 0; const sim::Form& form : state_->forms) {
    motion.nodes.emplace_hint(motion.nodes.end(), form.node,
                              state_->placeOf(state_->now.bodies[index++], lag));
  }
  return motion;
}

BodyStatus Simulation::body(int node) const {
  const BodyState& body = state_->now.bodies[state_->indexOf(node)];
  const auto [frame, placement] = state_->placeOf(body, 0);
  Vantage home{placement.translation};
  if (const int own = state_->links.nodeFrames[node]; own != frame) {
    home = state_->treeAbout({frame, placement.translation})[own];
  }
  return {.position = home.eye,
          .velocity = glm::dvec3(body.velocity) * home.axes,
          .up = placement.linear[1] * home.axes,
          .frame = frame,
          .isAsleep = body.isAsleep(),
          .wasHeldBack = body.wasHeldBack};
}

void Simulation::push(int node, const glm::dvec3& impulse) {
  const std::size_t index = state_->indexOf(node);
  BodyState& body = state_->now.bodies[index];
  const glm::dvec3 change = impulse / state_->forms[index].mass;
  if (!(glm::length(change) <= kEndless)) fail("a push may change a speed by at most {}", kEndless);
  const FrameTree frames = state_->treeAbout(body.position.cell(origin()));
  body.velocity = glm::dvec3(body.velocity) + frames[state_->links.nodeFrames[node]].axes * change;
  body.stepsAtRest = 0;
}

void Simulation::follow(const Location& place) {
  checkFrame(scene(), place.frame);
  const double threshold = scene().simulation.rebaseDistance;
  if (threshold == 0) return;
  const double distance = glm::length(state_->treeAbout(place)[origin().frame](origin().position));
  if (!(distance > threshold)) return;

  const Eye eye = nearerFrame(scene(), state_->links, place.asEye(), true).value_or(place.asEye());
  const Location moved{eye.frame, eye.vantage.eye.snapped()};
  for (BodyState& body : state_->now.bodies) {
    body.position = {moved, body.position.cell(origin()), body.position.fraction};
  }
  state_->now.origin = moved;
  ++state_->now.rebases;
}

std::string Simulation::save() const {
  sim::Snapshot snapshot = state_->now;
  snapshot.frames = scene().frames;
  return encode(std::move(snapshot));
}

void Simulation::restore(std::string_view snapshot) {
  sim::Snapshot restored = sim::decode(snapshot);
  if (restored.bodies.size() != state_->forms.size()) {
    fail("the snapshot has {} bodies, but the scene has {}", restored.bodies.size(),
         state_->forms.size());
  }
  if (!std::ranges::equal(restored.frames, scene().frames, {}, &Frame::name, &Frame::name)) {
    fail("the snapshot's frames have other names than the scene's");
  }
  if (restored.frames != scene().frames) {
    Scene reframed = scene();
    reframed.frames = restored.frames;
    state_ = std::move(Simulation(std::move(reframed)).state_);
  }
  restored.frames.clear();
  state_->now = std::move(restored);
}

}  // namespace farfield
