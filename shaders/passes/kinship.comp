// How much each pixel may borrow from the four points of the sparse grid around it. On a smooth
// surface the shares add up to 1, on a rough one to less, and across a gap they are 0.
#include "march/block.glsl"
#include "march/spot.glsl"

uniform sampler2D normals;
// A word for each pixel of the block.
layout(rgba32ui) writeonly uniform uimage2D kinship;

struct Facet {
  vec3 position;
  vec3 normal;
  float radius;  // 0 for the sky.
};

Facet facetAt(ivec2 pixel) {
  Spot spot = spotAt(pixel);
  return Facet(spot.position, texelFetch(normals, pixel, 0).xyz, isSky(spot) ? 0.0 : spot.radius);
}

float likeness(Facet own, Facet other) {
  const float kGapInRadii = 8.0;
  float gap = abs(dot(own.normal, other.position - own.position));
  float cosine = max(dot(own.normal, other.normal), 0.0);
  float squared = cosine * cosine;
  return gap < kGapInRadii * min(own.radius, other.radius) ? 0.02 + 0.98 * squared * squared : 0.0;
}

void main() {
  if (!isInView(blockPixel(0))) return;
  Facet a = facetAt(2 * gridPoint(0)), b = facetAt(2 * gridPoint(1));
  Facet c = facetAt(2 * gridPoint(2)), d = facetAt(2 * gridPoint(3));
  uvec4 kin = uvec4(0u);
  for (int index = 1; index < 4; ++index) {
    Facet own = facetAt(blockPixel(index));
    vec2 far = 0.5 * vec2(cornerOf(index));
    vec2 near = 1.0 - far;
    vec4 nearness = vec4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y);
    vec4 alike = vec4(likeness(own, a), index == 2 ? 0.0 : likeness(own, b),
                      index == 1 ? 0.0 : likeness(own, c), index < 3 ? 0.0 : likeness(own, d));
    bool needs = own.radius > 0.0 && isInView(blockPixel(index));
    kin[index] = needs ? packShares(nearness * alike) : kNeedsNothing;
  }
  imageStore(kinship, thisPixel(), kin);
}
