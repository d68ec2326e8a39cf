// Soft shadows of the fields (Quilez, Soft Shadows in Raymarched SDFs): the least share of the
// penumbra's cone that stays clear.
#include "light/direct.glsl"
#include "light/penumbra.glsl"
#include "light/visibility_pass.glsl"

struct Payload {
  float visible;      // The share.
  float strideShare;  // Of the distance. In a wide penumbra, long strides would draw contours.
  float missMargin;   // A ray that passes nearer than this makes a near miss.
};

#include "march/trace.glsl"

mat2x4 packPayload(Payload ray) { return mat2x4(ray.visible); }
void unpackPayload(inout Payload ray, mat2x4 state) { ray.visible = state[0].x; }

float radiusOfBall(Cone cone, float t) {
  return kIsSun ? cone.spread * t : penumbraRadius(cone, t);
}

// The least share that is clear on a step, which is negative if it ends inside.
float clearanceOn(Cone cone, float t, Step step) {
  // In the radius where it ends, which keeps squares in range.
  float last = radiusOfBall(cone, t);
  vec3 sizes = vec3(step.previous * step.slack, step.gap, step.stride) * (1.0 / last);
  // An edge that both samples were nearest to lies where their spheres meet.
  float across = sizes.z * sizes.z + (sizes.y * sizes.y - sizes.x * sizes.x);
  if (!(across > 0.0 && sizes.z < sizes.x && sizes.y > 0.0)) return sizes.y;
  float back = min(0.5 * across * (1.0 / sizes.z), sizes.z);
  float toEdge = sqrt(max(0.0, sizes.y * sizes.y - back * back));
  return min(sizes.y, toEdge * last * (1.0 / radiusOfBall(cone, t - back * last)));
}

// A step proves the penumbra clear too, or smooth shapes would get contours in their shadows.
float reachOf(float sphere, float radius, bool leavesFractal) {
  return leavesFractal ? sphere : sphere - 0.5 * radius;
}

Verdict visit(inout Payload ray, Cone cone, Cursor cursor, Step step) {
  // The sun lights the inside of a solid as if its walls were not there.
  bool counts = cursor.side > 0.0 || !kIsSun;
  // Most steps pass too far from anything to lower the share.
  if (counts && step.gap < max(2.0 * ray.visible * step.radius, ray.missMargin)) {
    bool nears = cursor.distance < step.previous || cursor.steps == 1.0;
    bool isNearMiss = nears && step.gap < ray.missMargin && cursor.t > kOwnSurface * ray.missMargin;
    ray.visible =
        min(min(ray.visible, isNearMiss ? kNearMiss : 1.0), clearanceOn(cone, cursor.t, step));
  }
  return Verdict(cursor.distance * ray.strideShare, ray.visible < kDark || !counts);
}

void leave(inout Payload ray, inout Cone cone, Cursor cursor, Step step, Ending ending) {
  if (ray.visible >= kDark) return;
  ray.visible = 0.0;
  cone.far = -1.0;
}

void main() {
  Task task;
  if (!beginTask(task)) return;
  ShadingPoint point = task.point;
  Incoming incoming = incomingOn(point);
  bool isTraced = needsShadow(point, incoming);
  Cone cone = penumbraOf(lamp, point, incoming);
  Payload ray =
      Payload(1.0, max(0.95 - 1.5 * cone.spread, 0.4), isRetracing ? 0.0 : neighbourGap(point));
  TraceSettings settings = throughSolids();
  if (!isTraced) settings.first = settings.end;
  settings.stepsInFractals *= 0.1;
  settings.boxMargin = ray.missMargin;
  settings.firstLimit = 4.0 * point.radius;
  settings.cutsToBoxes = true;
  settings.mayBeginInside = point.beganInside;
  if (!trace(ray, cone, settings, task.texel) || !commit(task.texel)) return;
  task.value.w = isTraced ? withoutDarkStep(ray.visible) : kUntraced;
  endTask(task);
}
