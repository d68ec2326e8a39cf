// How much of one lamp each hit sees: the least share of the penumbra's cone that stays clear.
#include "light/penumbra.glsl"
#include "march/settings.glsl"
#include "march/sparse.glsl"
#include "march/trace.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
// Negated until the trace is done.
layout(r32f) uniform image2D visibility;
layout(rgba32ui) uniform uimage2D cursors;

float visible = 1.0;

float visit(inout Cone cone, Cursor cursor, float distance) {
  // The sun lights the inside of a solid as if its walls were not there.
  if (cursor.inside && lamp.type == kSun) return 0.0;
  // Short steps earn more of them.
  bool spent = float(2u * cursor.steps) >= float(marching.steps) * min(slack, 8.0);
  float radius = penumbraRadius(cone, cursor.t);
  // No stride passes nearer than this, and most are well clear of the penumbra.
  if (!spent && 0.7 * min(cursor.previous, distance) * slack > radius) return distance * kStride;
  float clear = nearestPass(cursor.previous, distance) * slack / radius;
  visible = min(visible, clear);
  // A ray that runs out beside a surface is taken to be blocked, unless it has long been leaving
  // it.
  if (visible < kDark || (spent && clear < 3.0 && cursor.receding < min(cursor.steps, 96u))) {
    visible = 0.0;
    cone.far = -1.0;
    return 0.0;
  }
  return spent ? 0.0 : distance * kStride;
}

void traceShadow(ivec2 pixel, inout Cursor cursor) {
  Spot spot = spotAt(pixel);
  Incoming incoming = incomingAt(lamp, spot.position, texelFetch(normals, pixel, 0).xyz);
  if (!needsShadow(lamp, spot, incoming)) {
    cursor = cursorAt(marching.endOfSolids);
    // A neighbour that faces the lamp has nothing to learn here.
    if (isFirstRound()) visible = kUnanswered;
  }
  Cone cone = penumbraOf(lamp, spot, incoming);
  likelyClearance = 4.0 * spot.radius;
  trace(cone, cursor, marching.endOfSolids, spot.hit.beganInside);
}

void main() {
  if (!isInView(sparsePixel())) return;
  ivec2 texel = thisPixel();
  float known = isFirstRound() && !resuming() ? kUnanswered : imageLoad(visibility, texel).x;
  Cursor cursor = cursorAt(marching.endOfSolids);
  if (known < 0.0) {
    visible = -known;
    cursor = cursorAt(marching.firstSolid);
    if (resuming()) cursor = unpackCursor(imageLoad(cursors, texel));
    traceShadow(sparsePixel(), cursor);
    if (visible == 0.0) cursor = cursorAt(marching.endOfSolids);
    imageStore(visibility, texel, vec4(cursor.solid < marching.endOfSolids ? -visible : visible));
  }
  imageStore(cursors, texel, packCursor(cursor));
}
