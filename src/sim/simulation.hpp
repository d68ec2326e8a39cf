#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "scene/motion.hpp"
#include "scene/scene.hpp"
#include "space/floating_origin.hpp"

namespace farfield {

struct BodyStatus {
  /// In the frame of its node, however the origin or the body has moved since.
  WidePoint position;
  glm::dvec3 velocity{0};
  /// Against gravity, and of length 1.
  glm::dvec3 up{0};
  /// The frame that it is simulated in, which is a nearer one if it has travelled far.
  int frame = kWorldFrame;
  bool isAsleep = false;
  /// In the last step it was too fast for so narrow a way, and went less far than it should have.
  bool wasHeldBack = false;
};

/// Moves a scene's bodies in fixed steps. The same scene and the same calls between the same steps
/// give the same bits on every machine. A body is named by the index of its node.
class Simulation {
 public:
  /// `advanceTo` takes at most this many at once: 46 hours at 60 a second.
  static constexpr std::int64_t kMaxSteps = 10'000'000;

  /// Keeps a copy of the scene, and starts at time 0.
  explicit Simulation(Scene scene);
  ~Simulation();

  void step();
  /// Steps until `time` lies between the last two steps. It never goes back.
  void advanceTo(double time);
  /// The number of steps that takes, counted from time 0.
  std::int64_t stepsFor(double time) const;
  std::int64_t steps() const;
  double time() const;

  /// For a Shot or for queries. Between the last two steps it interpolates; outside, it holds.
  Motion motionAt(double time) const;

  BodyStatus body(int node) const;
  /// Changes the velocity by the impulse over the mass.
  void push(int node, const glm::dvec3& impulse);

  /// At whole units, near the anchor.
  const Location& origin() const;
  std::int64_t rebases() const;
  /// Moves the origin to a place if that is further from it than the scene allows. Each step ends
  /// with this, for the scene's anchor.
  void follow(const Location& place);

  /// The step, the origin, the frames and the bodies, as bytes.
  std::string save() const;
  /// The scene must have the same bodies and names of frames as that of the snapshot.
  void restore(std::string_view snapshot);
  /// With the frames of the last snapshot restored.
  const Scene& scene() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield
