// Adds one lamp's light.
#include "light/lamp.glsl"
#include "light/radiance.glsl"
#include "light/reflectance.glsl"
#include "march/spot.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
uniform sampler2D colors;
uniform sampler2D openness;
uniform sampler2D visibility;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  if (isSky(spot)) return;
  vec4 stored = texelFetch(normals, pixel, 0);
  vec3 normal = stored.xyz;
  float metal = metalOf(stored);
  vec4 color = texelFetch(colors, pixel, 0);
  Incoming incoming = incomingAt(lamp, spot.position, normal);
  float lit = smoothstep(0.0, 1.0, texelFetch(visibility, pixel, 0).x);
  float shine =
      highlight(normal, -spot.cone.direction, incoming.direction, color.a, incoming.width);
  // Not physical, but creases read better for keeping a little of their darkness in direct light.
  float open = mix(0.6, 1.0, texelFetch(openness, pixel, 0).x);
  vec3 reflected = mattOf(color.rgb, metal) * mix(lamp.leak, vec3(1.0), lit) +
                   coatTintOf(color.rgb, metal) * (shine * lit);
  setRadiance(pixel, radianceAt(pixel) + lamp.color * reflected * (incoming.share * open));
}
