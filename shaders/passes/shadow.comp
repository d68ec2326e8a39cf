// How much of one lamp each hit sees: the least share of the penumbra's cone that stays clear.
#define ROUND_BOXES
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

// Of the distance. In a wide penumbra, long strides would draw contours.
float strideShare;

// Short steps earn more of them.
bool isSpent(Cursor cursor) { return 2.0 * cursor.steps > float(marching.steps) * min(slack, 8.0); }

// The square of the least share that is clear on a step, or 0 if it ends inside.
float clearanceOn(Cone cone, float t, Step step) {
  // In the radius where it ends, which keeps squares in range.
  float last = penumbraRadius(cone, t);
  float unit = 1.0 / last;
  vec3 sizes = vec3(step.previous * slack, step.distance * slack, step.stride) * unit;
  // An edge that both samples were nearest to lies where their spheres meet.
  float back = 0.5 * (sizes.z + (sizes.y * sizes.y - sizes.x * sizes.x) * (1.0 / sizes.z));
  back = mix(0.0, min(back, sizes.z), back > 0.0 && sizes.z > 0.0);
  float radius = penumbraRadius(cone, t - back * last) * unit;
  float squared = (sizes.y * sizes.y - back * back) * (1.0 / (radius * radius));
  return mix(0.0, min(squared, sizes.y * sizes.y), step.distance > 0.0);
}

float visit(Cone cone, Cursor cursor, Step step) {
  float clear = clearanceOn(cone, cursor.t, step);
  bool nears = step.distance < step.previous || cursor.steps == 1.0;
  bool isNearMiss =
      nears && step.distance * slack < 2.0 * boxMargin && cursor.t > kOwnSurface * boxMargin;
  clear = mix(clear, min(clear, kNearMiss * kNearMiss), isNearMiss);
  // The sun lights the inside of a solid as if its walls were not there.
  bool counts = cursor.side > 0.0 || lamp.type != kSun;
  visible = mix(visible, clear, clear < visible && counts);
  bool onward = visible >= kDark * kDark && counts && !isSpent(cursor);
  return mix(0.0, step.distance * strideShare, onward);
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
  vec3 normal = texelFetch(normals, question.pixel, 0).xyz;
  Incoming incoming = incomingAt(lamp, spot.position, normal);
  // A neighbour that faces the lamp has nothing to learn from one that does not.
  float answer = isFirstRound ? kUnanswered : 1.0;
  if (needsShadow(lamp, spot, incoming)) {
    Cone cone = penumbraOf(lamp, spot, incoming);
    likelyClearance = 4.0 * spot.radius;
    leapWidth = 1.0;
    strideShare = max(0.95 - 1.5 * cone.spread, 0.4);
    if (isFirstRound) boxMargin = neighbourGap(spot, normal);
    bool done = traceResumably(cone, question.texel, marching.firstSolid, marching.endOfSolids,
                               spot.hit.beganInside);
    answer = done ? withoutDarkStep(sqrt(visible)) : -visible;
  }
  imageStore(visibility, question.texel, vec4(answer));
}
