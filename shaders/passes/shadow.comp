// How much of one lamp each hit sees: the least share of the penumbra's cone that stays clear.
#include "light/penumbra.glsl"
#include "march/settings.glsl"
#include "march/sparse.glsl"
#include "march/trace.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
// Negated until the trace is done.
layout(r32f) uniform image2D visibility;

// The square of the share.
float visible = 1.0;

// Short steps earn more of them.
bool isSpent(Cursor cursor) { return 2.0 * cursor.steps > float(marching.steps) * min(slack, 8.0); }

float visit(Cone cone, Cursor cursor, Step step) {
  float unit = slack * (1.0 / penumbraRadius(cone, cursor.t));
  float clear = squaredPass(step.previous * unit, step.distance * unit, step.stride * unit);
  // The sun lights the inside of a solid as if its walls were not there.
  bool counts = cursor.side > 0.0 || lamp.type != kSun;
  visible = mix(visible, clear, clear < visible && counts);
  bool onward = visible >= kDark * kDark && counts && !isSpent(cursor);
  return mix(0.0, step.distance * kStride, onward);
}

void leave(inout Cone cone, Cursor cursor, Step step) {
  // A ray that runs out beside a surface is taken to be blocked, unless it has long been leaving.
  bool isStuck = isSpent(cursor) && step.distance * slack < 3.0 * penumbraRadius(cone, cursor.t) &&
                 cursor.receding < min(cursor.steps - 1.0, 96.0);
  if (visible >= kDark * kDark && !isStuck) return;
  visible = 0.0;
  cone.far = -1.0;
}

void main() {
  Question question = thisQuestion();
  if (!question.isAsked) return;
  if (isResuming()) {
    visible = -imageLoad(visibility, question.texel).x;
    if (visible <= 0.0) return;
  }
  Spot spot = spotAt(question.pixel);
  Incoming incoming = incomingAt(lamp, spot.position, texelFetch(normals, question.pixel, 0).xyz);
  // A neighbour that faces the lamp has nothing to learn from one that does not.
  float answer = isFirstRound ? kUnanswered : 1.0;
  if (needsShadow(lamp, spot, incoming)) {
    Cone cone = penumbraOf(lamp, spot, incoming);
    likelyClearance = 4.0 * spot.radius;
    leapWidth = 1.0;
    bool done = traceResumably(cone, question.texel, marching.firstSolid, marching.endOfSolids,
                               spot.hit.beganInside);
    answer = done ? withoutDarkStep(sqrt(visible)) : -visible;
  }
  imageStore(visibility, question.texel, vec4(answer));
}
