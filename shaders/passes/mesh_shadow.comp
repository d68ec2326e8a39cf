// Darkens one lamp's visibility by the meshes in its way.
#include "light/penumbra.glsl"
#include "mesh/casters.glsl"
#include "mesh/footing.glsl"

layout(std140) uniform Light { Lamp lamp; };
layout(std140) uniform Merge { bool amongFields; };

uniform sampler2D normals;
uniform sampler2D footings;
layout(r32f) uniform image2D visibility;

uint budget = kCasterBudget;

float visibilityPast(Caster caster, Cone cone, vec3 normal, float error) {
  vec3 direction = vec4(cone.direction, 0.0) * caster.localFromEye;
  float unitsPerMetre = length(direction);
  Cone local = Cone(vec4(cone.origin, 1.0) * caster.localFromEye, direction / unitsPerMetre,
                    caster.thickness, cone.far * unitsPerMetre, 0.0, cone.spread);
  // A ray that starts in the shell around the triangles is raised out of it, so that no surface
  // shadows itself. Only this caster sees that, so other shadows stay where they are.
  float clear = caster.thickness + error * unitsPerMetre;
  float raise = clamp(2.3 * clear - distanceTo(caster, local.origin), 0.0, 1.3 * clear);
  local.origin += raise * normalize(vec4(normal, 0.0) * caster.localFromEye);
  // In a crease it is still in the shell of the other wall. If it is leaving that too, the shell
  // starts thin.
  float start = distanceTo(caster, local.origin);
  bool leaves = distanceTo(caster, pointAt(local, 1.5 * caster.thickness)) > start;
  float firstThickness = leaves ? start - 0.7 * caster.thickness : caster.thickness;

  vec2 span = spanInBox(local, -caster.halfSize, caster.halfSize);
  float visible = 1.0;
  float previous = 0.0;
  for (float t = span.x; t <= span.y && visible >= kDark && budget > 0u; --budget) {
    float thickness = min(firstThickness + 0.1 * t, caster.thickness);
    float distance = distanceTo(caster, pointAt(local, t)) - thickness;
    visible = min(visible, nearestPass(previous, distance) / penumbraRadius(local, t));
    // A stride of a thickness cannot cross a shell. After a longer one the two samples say nothing
    // of what lies between.
    float least = caster.thickness + 1.5 * kDark * radiusAt(local, t);
    previous = distance * kStride >= least ? distance : 0.0;
    t += max(distance * kStride, least);
  }
  return mix(1.0, visible < kDark ? 0.0 : visible, caster.opacity);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  vec3 normal = texelFetch(normals, pixel, 0).xyz;
  Incoming incoming = incomingAt(lamp, spot.position, normal);
  normal = smoothNormalOf(texelFetch(footings, pixel, 0), normal);
  Cone cone = penumbraOf(lamp, spot, incoming);
  float error = max(spot.radius, 1e-6 * spot.hit.t);

  float visible = amongFields ? imageLoad(visibility, pixel).x : 1.0;
  uint address = needsShadow(lamp, spot, incoming) ? meshes.firstCasterNode : ~0u;
  while (address < meshes.endOfCasterNodes && visible > 0.0 && budget > 0u) {
    uint met = 0u;
    for (; met == 0u && address < meshes.endOfCasterNodes && budget > 0u; --budget) {
      CasterNode node = casterNodeAt(address);
      vec2 span = spanInBox(cone, node.low, node.high);
      address = span.x <= span.y ? address + 2u : node.next;
      if (span.x <= span.y) met = node.caster;
    }
    if (met != 0u) visible = min(visible, visibilityPast(casterAt(met), cone, normal, error));
  }
  imageStore(visibility, pixel, vec4(visible));
}
