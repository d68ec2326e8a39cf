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

// Where a shadow ray starts and ends, in eye space.
struct Ends {
  vec3 normal;
  vec3 toEye;
  float error;  // Of the start, in metres.
  float toLamp;
};

// Takes a ray's start out of the shell around the triangles, so that no surface shadows itself.
// Only this caster sees that, so other shadows stay where they are.
vec3 wayOutOfShell(Caster caster, vec3 start, Ends ends, float error) {
  float clear = caster.thickness + error;
  float raise = clamp(2.3 * clear - distanceTo(caster, start), 0.0, 1.3 * clear);
  vec3 way = raise * normalize(vec4(ends.normal, 0.0) * caster.localFromEye);
  // In a crease it is still in the other wall's shell, where distances do not say which side is
  // which. The eye is on the right one. Going all the way out would step over thin shadows.
  vec3 toEye = normalize(vec4(ends.toEye, 0.0) * caster.localFromEye);
  for (int i = 0; i < 4 && raise > 0.0; ++i) {
    float lacking = 0.7 * caster.thickness + 0.1 * error - distanceTo(caster, start + way);
    if (lacking <= 0.0) break;
    way += 2.0 * lacking * toEye;
  }
  return way;
}

// The same for a lamp on a wall or a ceiling, which is moved to the side that the eye is on.
vec3 lampsWayOutOfShell(Caster caster, vec3 place) {
  float lacking = 1.5 * caster.thickness - distanceTo(caster, place);
  if (lacking <= 0.0) return vec3(0.0);
  vec3 toEye = vec4(0.0, 0.0, 0.0, 1.0) * caster.localFromEye - place;
  vec3 inTheOpen = place + toEye * (3.0 * caster.thickness / max(length(toEye), 1.0));
  float here = distanceTo(caster, inTheOpen);
  vec3 slope;
  for (int axis = 0; axis < 3; ++axis) {
    slope[axis] = distanceTo(caster, inTheOpen + mat3(0.1)[axis]) - here;
  }
  return slope * (lacking / max(length(slope), 0.01));
}

float visibilityPast(Caster caster, Cone cone, Ends ends) {
  vec3 direction = vec4(cone.direction, 0.0) * caster.localFromEye;
  float unitsPerMetre = length(direction);
  Cone local = Cone(vec4(cone.origin, 1.0) * caster.localFromEye, direction / unitsPerMetre,
                    caster.thickness, cone.far * unitsPerMetre, 0.0, cone.spread);
  float toLamp = min(ends.toLamp * unitsPerMetre, 1e12);
  vec3 lampsWay = lampsWayOutOfShell(caster, pointAt(local, toLamp));
  float aroundLamp = distanceTo(caster, pointAt(local, toLamp) + lampsWay);
  vec3 way = wayOutOfShell(caster, local.origin, ends, ends.error * unitsPerMetre);
  vec3 aim = local.direction + (lampsWay - way) / toLamp;
  local.origin += way;
  local.direction = normalize(aim);
  local.far *= length(aim);

  // The shell is thin at an end that is still in it, as in a narrow gap.
  float start = distanceTo(caster, local.origin);
  bool leaves = distanceTo(caster, pointAt(local, 1.5 * caster.thickness)) > start;
  float firstThickness = leaves ? start - 0.7 * caster.thickness : caster.thickness;
  float lastThickness =
      aroundLamp < 1.3 * caster.thickness ? aroundLamp - caster.thickness : caster.thickness;

  vec2 span = spanInBox(local, -caster.halfSize, caster.halfSize);
  float visible = 1.0;
  float previous = 0.0;
  for (float t = span.x; t <= span.y && visible >= kDark && budget > 0u; --budget) {
    float thickness =
        min(min(firstThickness + 0.1 * t, lastThickness + 0.1 * (local.far - t)), caster.thickness);
    float distance = distanceTo(caster, pointAt(local, t)) - thickness;
    vec3 pass = vec3(previous, distance, kStride * previous) * (1.0 / penumbraRadius(local, t));
    visible = min(visible, sqrt(max(squaredPass(pass.x, pass.y, pass.z), 0.0)));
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
  Ends ends =
      Ends(normal, -spot.cone.direction, max(spot.radius, 1e-6 * spot.hit.t), incoming.distance);
  // In a corner, the wall that is in the way may be nearer than a pixel.
  cone.near = 0.0;
  cone.radius = 0.1 * ends.error;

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
    if (met != 0u) visible = min(visible, visibilityPast(casterAt(met), cone, ends));
  }
  imageStore(visibility, pixel, vec4(visible));
}
