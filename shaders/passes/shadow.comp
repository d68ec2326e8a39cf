// How much of one lamp each hit sees: the least share of the penumbra's cone that stays clear.
#include "light/penumbra.glsl"
#include "march/settings.glsl"
#include "march/trace.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
layout(r32f) uniform image2D visibility;
layout(rgba32ui) uniform uimage2D cursors;

float visible = 1.0;

float visit(inout Cone cone, Cursor cursor, float distance) {
  // The sun lights the inside of a solid as if its walls were not there.
  if (cursor.inside && lamp.type == kSun) return 0.0;
  visible = min(visible, nearestPass(cursor.previous, distance) / radiusAt(cone, cursor.t));
  if (visible < kDark) {
    visible = 0.0;
    cone.far = -1.0;
    return 0.0;
  }
  return 2u * cursor.steps < marching.steps ? distance * kStride : 0.0;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  Incoming incoming = incomingAt(lamp, spot.position, texelFetch(normals, pixel, 0).xyz);
  bool needed = needsShadow(lamp, spot, incoming);
  Cursor cursor = cursorAt(needed ? marching.firstSolid : marching.endOfSolids);
  if (resuming()) {
    cursor = unpackCursor(imageLoad(cursors, pixel));
    visible = imageLoad(visibility, pixel).x;
  }
  Cone cone = penumbraOf(lamp, spot, incoming);
  if (visible == 0.0) cone.far = -1.0;
  trace(cone, cursor, marching.endOfSolids, spot.hit.beganInside);
  imageStore(cursors, pixel, packCursor(cursor));
  imageStore(visibility, pixel, vec4(visible));
}
