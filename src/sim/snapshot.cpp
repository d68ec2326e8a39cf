#include "sim/snapshot.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <type_traits>

#include "core/hash.hpp"
#include "scene/frames.hpp"
#include "scene/scene_file.hpp"
#include "scene/validate_movement.hpp"

/// A heading, the numbers as they lie in memory, the frames as a scene file, and a hash of it all.
namespace farfield::sim {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view kHeading = "Farfield snapshot 1\n";
constexpr std::size_t kHashDigits = 16;

[[noreturn]] void refuse() { fail("the snapshot is damaged"); }

/// Calls `visit` for every number, in the order that they are stored.
template <class Visit>
void forEachNumber(Snapshot& snapshot, Visit visit) {
  const auto parts = [&](auto&... vectors) {
    const auto each = [&](auto& vector) {
      for (int part = 0; part < vector.length(); ++part) visit(vector[part]);
    };
    (each(vectors), ...);
  };
  const auto place = [&](Location& location) {
    visit(location.frame);
    parts(location.position.coarse, location.position.fine);
  };
  visit(snapshot.steps);
  visit(snapshot.rebases);
  place(snapshot.origin);
  auto count = static_cast<std::uint32_t>(snapshot.bodies.size());
  visit(count);
  if (count > kMaxBodies) refuse();
  snapshot.bodies.resize(count);
  for (BodyState& body : snapshot.bodies) {
    parts(body.position.whole, body.position.fraction, body.velocity);
    parts(body.turn, body.lastMove, body.lastTurn);
    place(body.position.ownOrigin);
    visit(body.position.isApart);
    visit(body.room);
    visit(body.stepsAtRest);
    visit(body.wasHeldBack);
  }
}

template <class Number>
using Stored = std::conditional_t<std::is_same_v<Number, bool>, std::uint8_t, Number>;

}  // namespace

std::string encode(Snapshot snapshot) {
  std::string bytes(kHeading);
  forEachNumber(snapshot, [&]<class Number>(Number number) {
    const auto raw = std::bit_cast<std::array<char, sizeof number>>(number);
    bytes.append(raw.begin(), raw.end());
  });
  bytes += formatScene({.frames = std::move(snapshot.frames)});
  return bytes + hashOf(bytes).hex();
}

Snapshot decode(std::string_view bytes) {
  if (!bytes.starts_with(kHeading)) fail("this is not a snapshot that this Farfield can read");
  if (bytes.size() < kHeading.size() + kHashDigits) refuse();
  std::string_view rest = bytes.substr(0, bytes.size() - kHashDigits);
  if (!bytes.ends_with(hashOf(rest).hex())) refuse();
  rest.remove_prefix(kHeading.size());

  Snapshot snapshot;
  forEachNumber(snapshot, [&]<class Number>(Number& number) {
    std::array<char, sizeof number> raw{};
    if (rest.copy(raw.data(), raw.size()) < raw.size()) refuse();
    rest.remove_prefix(raw.size());
    const auto stored = std::bit_cast<Stored<Number>>(raw);
    if (!std::isfinite(stored)) refuse();
    number = static_cast<Number>(stored);
  });
  Scene scene = parseScene(rest, "snapshot");
  checkFrame(scene, snapshot.origin.frame);
  for (const BodyState& body : snapshot.bodies) checkFrame(scene, body.position.ownOrigin.frame);
  snapshot.frames = std::move(scene.frames);
  return snapshot;
}

}  // namespace farfield::sim
