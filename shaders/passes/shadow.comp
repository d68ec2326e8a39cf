// How much of one lamp each hit sees: the least share of the penumbra's cone that stays clear.
#include "light/lamp.glsl"
#include "march/settings.glsl"
#include "march/spot.glsl"
#include "march/trace.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
layout(r32f) uniform image2D visibility;
layout(rgba32ui) uniform uimage2D cursors;

// Long strides would pass an edge at a distance that varies from pixel to pixel, and draw bands.
const float kStride = 0.7;
const float kDark = 0.03;

float visible = 1.0;

float visit(inout Cone cone, Cursor cursor, float distance) {
  // The sun lights the inside of a solid as if its walls were not there.
  if (cursor.inside && lamp.type == kSun) return 0.0;
  float nearest = distance;
  if (cursor.steps > 0u && distance > 0.0) {
    // An edge that both samples were nearest to lies where their spheres meet.
    float ratio = distance / cursor.previous;
    float along = clamp((1.0 + kStride * kStride - ratio * ratio) / (2.0 * kStride), 0.0, kStride);
    nearest = min(distance, cursor.previous * sqrt(1.0 - along * along));
  }
  visible = min(visible, nearest / radiusAt(cone, cursor.t));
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
  bool needed = !isSky(spot) && incoming.share > 0.0 && lamp.leak != vec3(1.0);
  Cursor cursor = cursorAt(needed ? marching.firstSolid : marching.endOfSolids);
  if (resuming()) {
    cursor = unpackCursor(imageLoad(cursors, pixel));
    visible = imageLoad(visibility, pixel).x;
  }
  // It stops short of the lamp, so that a shape around the lamp casts no shadow.
  const float kSharpest = 0.002;
  float far = visible > 0.0 ? incoming.distance - 2.0 * lamp.radius : -1.0;
  Cone cone = Cone(spot.position, incoming.direction, 0.5 * spot.radius, far, 0.0,
                   clamp(incoming.width, kSharpest, 1.0));
  trace(cone, cursor, marching.endOfSolids, spot.hit.beganInside);
  imageStore(cursors, pixel, packCursor(cursor));
  imageStore(visibility, pixel, vec4(visible));
}
