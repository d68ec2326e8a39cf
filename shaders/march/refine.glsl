// Goes from where a pixel's cone touched to the true surface, by a step of Newton's method.
#include "march/cone.glsl"
#include "march/gradient.glsl"
#include "march/hit.glsl"

struct Geometry {
  float t;        // Where the ray meets the surface, or passes nearest to it.
  vec3 position;  // On the surface.
  vec3 normal;    // Facing the eye.
  float slope;    // Of the field, which is under 1 where it underestimates.
};

// No distance beyond this matters near a hit, unless its strides had begun to grow.
float limitAround(Hit hit, float radius) {
  return hit.steps < marching.steps ? 8.0 * radius : kEndless;
}

// How much further the ray goes until a distance that is falling at `descent` reaches 0. The
// earlier sample, `back` along the ray, bends that line into a parabola.
float lengthToSurface(float distance, float descent, float back, float earlier) {
  float bend = (earlier - distance - descent * back) * (1.0 / back);
  float discriminant = descent * descent - 4.0 * bend * (distance * (1.0 / back));
  bool meets = discriminant >= 0.0;
  return mix(0.5 * descent * back, 2.0 * distance, meets) *
         (1.0 / mix(bend, descent + sqrt(max(0.0, discriminant)), meets));
}

Geometry refine(Solid solid, Cone cone, Hit hit) {
  float radius = radiusAt(cone, hit.t);
  // Taps near the surface see into holes as small as the pixel. Under much slack they keep further
  // off, or rounding would swamp their differences.
  float height = hit.height;
  float spread = 0.35 * clamp(height, 0.03 * radius, radius);
  float t = hit.t + height - spread;
  vec3 p = pointAt(cone, t);
  vec4 plane = tangentPlane(solid, p, spread, limitAround(hit, radius));
  plane *= (hit.flags & kInnerSide) != 0u ? -1.0 : 1.0;
  float slope = length(plane.xyz);
  if (!(slope > 1e-6 && slope < 1e6) || (hit.flags & kCutOpen) != 0u) {
    return Geometry(hit.t, pointAt(cone, hit.t), -cone.direction, 1.0);
  }

  float perSlope = 1.0 / slope;
  vec3 normal = plane.xyz * perSlope;
  float descent = -dot(plane.xyz, cone.direction);
  float back = t - hit.previous.x;
  float earlier = hit.previous.y > 0.0 ? hit.previous.y : plane.w + descent * back;
  float further = descent > 0.0 ? lengthToSurface(plane.w, descent, back, earlier) : 0.0;
  // On a smooth surface the tangent plane also gives the distance at the touch. On a rough one it
  // does not, and cannot be followed far.
  bool isSmooth = abs(plane.w + descent * (t - hit.t) - height) < 0.02 * height;
  further = isSmooth ? further : min(further, 3.0 * radius);
  const float kFurthestRadii = 16.0;
  float above = clamp(plane.w * perSlope, -kFurthestRadii * radius, kFurthestRadii * radius);
  return Geometry(clamp(t + further, hit.t, hit.exit), p - normal * above, normal, slope);
}
