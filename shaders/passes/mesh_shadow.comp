// How much of one lamp each hit sees past both the fields and the meshes.
#include "march/shares.glsl"
#include "march/sparse.glsl"
#include "mesh/footing.glsl"
#include "mesh/shadow.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
uniform sampler2D footings;
uniform sampler2D pastFields;
layout(r32f) writeonly uniform image2D visibility;

float visibilityIn(ivec2 pixel) {
  Spot spot = spotAt(pixel);
  vec3 normal = texelFetch(normals, pixel, 0).xyz;
  Incoming incoming = incomingAt(lamp, spot.position, normal);
  // A neighbour that faces the lamp has nothing to learn here.
  if (!needsShadow(lamp, spot, incoming)) return isFirstRound ? kUnanswered : 1.0;
  vec4 footing = texelFetch(footings, pixel, 0);
  float visible = shareAt(pastFields, pixel);
  if (isFirstRound) missMargin = neighbourGap(spot, normal);
  return visibilityAmongMeshes(lamp, spot, incoming, smoothNormalOf(footing, normal),
                               bulgeOf(footing), visible);
}

void main() {
  Question question = thisQuestion();
  if (question.isAsked) imageStore(visibility, question.texel, vec4(visibilityIn(question.pixel)));
}
