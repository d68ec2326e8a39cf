// Sphere tracing (Hart, 1996) of a cone through each solid whose box it meets, with over-relaxed
// steps (Keinert et al., Enhanced Sphere Tracing, 2014). The includer first defines `Payload`,
// which is what its rays gather, and afterwards `reachOf`, `visit` and `leave`.
#include "march/cone.glsl"
#include "march/solid.glsl"

struct TraceSettings {
  uint first;  // The range of records.
  uint end;
  float boxMargin;   // Solids are sampled this much further from their boxes than the cone reaches.
  float firstLimit;  // A guess at the most that a first sample finds. A low one saves work.
  // A slow ray holds up its neighbours, and a fractal's roughness hides haste. So there a ray may
  // have fewer steps, and one that crawls may count a surface this many radii away as touched.
  float stepsInFractals;
  float toleranceInFractals;
  bool mayBeginInside;
  // Whether distances take the solid's box into account. A ray that only seeks a hit needs none of
  // that, as it is marched only where it crosses the box.
  bool cutsToBoxes;
};

TraceSettings throughSolids() {
  return TraceSettings(marching.firstSolid, marching.endOfSolids, 0.0, kEndless, marching.steps,
                       1.0, false, false);
}

// How far a trace has come. Its counts are floats, which are the cheapest to choose between.
struct Cursor {
  uint solid;
  float steps;     // In this solid.
  float side;      // -1 if the cone began in this solid, whose distances are then negated.
  float t;         // Of the latest sample.
  float distance;  // Found there.
  float reach;     // How far either way from there that proves the cone clear.
  float stride;    // To the next sample.
  float safe;      // The stride that needs no proof.
};

Cursor cursorAt(uint solid) { return Cursor(solid, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0); }

// The step that ended at the cursor.
struct Step {
  float radius;     // Of the cone.
  float tolerance;  // In radii.
  float gap;
  float slack;
  float previous;  // The distance where it began.
  float stride;
};

// How far either way a sample proves the ray clear. Two such reaches must cover an over-relaxed
// step, so a reach of 0 forbids those. `sphere` is the distance times the step factor.
float reachOf(float sphere, float radius, bool leavesFractal);

struct Verdict {
  float stride;  // That is safe.
  bool stops;
};

// Called after each step that stands.
Verdict visit(inout Payload payload, Cone cone, Cursor cursor, Step step);

// How a ray's way through a solid ended.
struct Ending {
  bool stopped;   // By the last visit.
  bool isSpent;   // It has taken every step, or has come to where an endless shape is cut off.
  float boxExit;  // Where the cone leaves the solid's box.
};

// Follows the last visit in a solid, and may shorten the cone.
void leave(inout Payload payload, inout Cone cone, Cursor cursor, Step step, Ending ending);

#include "march/resume.glsl"

// A ray that has crawled for all its steps takes this many more, which grow until they have
// gone 1e10 times as far. They may cross a thin surface, but no ray is left undecided.
const float kGrowingSteps = 64.0;

// Nearly the longest stride that will prove clear if the distance keeps its slope.
float overRelaxed(Cursor cursor, Step step) {
  const float kDaring = 0.85, kSteepest = 0.25;
  float fall = marching.stepFactor * (step.previous - cursor.distance);
  float run = max(max(step.stride + fall, (1.0 - kSteepest) * step.stride), 1e-30);
  return 2.0 * kDaring * step.stride * cursor.reach * (1.0 / run);
}

// Takes the cursor through one solid and on to the next, unless the driver cuts loops short.
void traceSolid(inout Payload payload, inout Cone cone, inout Cursor cursor, TraceSettings settings,
                Solid solid, vec2 span) {
  vec3 origin = pointIn(solid, cone.origin), direction = directionIn(solid, cone.direction);
  bool entering = cursor.steps == 0.0;
  if (entering) cursor.t = span.x;
  float firstLimit = min(0.0625 * (span.y - span.x), settings.firstLimit);
  bool mayBeInside = settings.mayBeginInside && span.x == cone.near;
  bool isCut = settings.cutsToBoxes || mayBeInside;
  float steps = isFractal(solid.record) ? settings.stepsInFractals : marching.steps;
  float mostTolerance = isFractal(solid.record) ? settings.toleranceInFractals : 1.0;
  Step step;
  bool stops = false, onward = true;
  for (; onward; entering = false) {
    float t = cursor.t + cursor.stride;
    float radius = radiusAt(cone, t);
    float limit = 2.0 * radius + mix(2.5 * abs(cursor.distance), firstLimit, entering);
    Clearance found = clearanceAt(solid, origin + direction * t, limit, isCut);
    if (mustSuspend()) break;

    if (mayBeInside && entering && found.distance < 0.0) cursor.side = -1.0;
    float distance = found.distance * cursor.side;
    bool leavesFractal = isFractal(solid.record) && distance > cursor.distance;
    float reach = reachOf(marching.stepFactor * distance, radius, leavesFractal);
    cursor.steps += 1.0;
    if (cursor.stride > max(cursor.safe, cursor.reach + reach)) {
      cursor.stride = cursor.safe;
    } else {
      float tolerance = clamp(cursor.steps * (1.0 / 16.0), 1.0, mostTolerance);
      step = Step(radius, tolerance, found.gap * cursor.side, found.slack, cursor.distance,
                  cursor.stride);
      cursor.t = t;
      cursor.distance = distance;
      cursor.reach = reach;
      Verdict verdict = visit(payload, cone, cursor, step);
      float growth = (cursor.steps - steps) * (1.0 / kGrowingSteps);
      cursor.safe = max(verdict.stride, growth * (t - span.x));
      cursor.stride = min(max(cursor.safe, overRelaxed(cursor, step)), span.y - t);
      stops = verdict.stops;
      onward = !stops && max(verdict.stride - (span.y - t), growth - 1.0) < 0.0;
    }
  }
  if (onward) return;
  // A tenth of the reach in src/scene/pose_nodes.cpp.
  const float kFarUnits = 1e8;
  bool isSpent = cursor.steps >= steps + kGrowingSteps ||
                 (cursor.t - span.x) * solid.record.unitsPerMetre.x > kFarUnits;
  leave(payload, cone, cursor, step, Ending(stops, isSpent, span.y));
  cursor = cursorAt(solid.record.next);
}

// `texel` is the invocation's own. Returns false if there is no result to use in this dispatch,
// which happens only in a resumable variant.
bool trace(inout Payload payload, inout Cone cone, TraceSettings settings, ivec2 texel) {
  Cursor cursor = cursorAt(settings.first);
  if (!resume(payload, cone, cursor, texel)) return false;
  Cursor start = cursor;
  WHILE_BEFORE(settings.end, cursor.solid) {
    Record record = solidAt(turn);
    Cone inBox = cone;
    inBox.origin = pointInBox(record, cone.origin);
    inBox.direction = directionInBox(record, cone.direction);
    vec2 span = spanInBox(inBox, record.low - settings.boxMargin, record.high + settings.boxMargin);
    if (!(span.x <= span.y)) {
      cursor.solid = record.next;
    } else if (isBound(record)) {
      cursor.solid = turn + 1u;
    } else {
      traceSolid(payload, cone, cursor, settings, beginSolid(turn, record, cone.direction), span);
    }
  }
  return suspend(payload, cone, cursor, start, settings.end, texel);
}
