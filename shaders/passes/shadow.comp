// Soft shadows of the fields (Quilez, Soft Shadows in Raymarched SDFs): the least share of the
// penumbra's cone that stays clear.
#include "light/direct.glsl"
#include "light/penumbra.glsl"
#include "light/visibility_pass.glsl"

struct Payload {
  float visible;      // The square of the share.
  float strideShare;  // Of the distance. In a wide penumbra, long strides would draw contours.
  float missMargin;   // A ray that passes nearer than this makes a near miss.
};

#include "march/trace.glsl"

mat2x4 packPayload(Payload ray) { return mat2x4(ray.visible); }
void unpackPayload(inout Payload ray, mat2x4 state) { ray.visible = state[0].x; }

float radiusOfBall(Cone cone, float t) {
  return kIsSun ? cone.spread * t : penumbraRadius(cone, t);
}

// The square of the least share that is clear on a step, or 0 if it ends inside.
float clearanceOn(Cone cone, float t, Step step) {
  // In the radius where it ends, which keeps squares in range.
  float last = radiusOfBall(cone, t);
  float unit = 1.0 / last;
  vec3 sizes = vec3(step.previous * step.slack, step.gap, step.stride) * unit;
  // An edge that both samples were nearest to lies where their spheres meet.
  float back = 0.5 * (sizes.z + (sizes.y * sizes.y - sizes.x * sizes.x) * (1.0 / sizes.z));
  back = mix(0.0, lesser(back, sizes.z), back > 0.0 && sizes.z > 0.0 && sizes.z < sizes.x);
  float radius = radiusOfBall(cone, t - back * last) * unit;
  float squared = (sizes.y * sizes.y - back * back) * (1.0 / (radius * radius));
  return mix(0.0, lesser(sizes.y * sizes.y, squared), step.gap > 0.0);
}

Verdict visit(inout Payload ray, Cone cone, Cursor cursor, Step step) {
  float clear = clearanceOn(cone, cursor.t, step);
  bool nears = cursor.distance < step.previous || cursor.steps == 1.0;
  bool isNearMiss =
      nears && step.gap < 1.2 * ray.missMargin && cursor.t > kOwnSurface * ray.missMargin;
  clear = mix(clear, lesser(clear, kNearMiss * kNearMiss), isNearMiss);
  // The sun lights the inside of a solid as if its walls were not there.
  bool counts = cursor.side > 0.0 || !kIsSun;
  ray.visible = mix(ray.visible, clear, clear < ray.visible && counts);
  return Verdict(cursor.distance * ray.strideShare, ray.visible < kDark * kDark || !counts);
}

void leave(inout Payload ray, inout Cone cone, Cursor cursor, Step step, bool stopped, float exit) {
  if (ray.visible >= kDark * kDark) return;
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
  settings.steps *= 0.25;
  // The least clearance lies where the distance falls.
  settings.clearShares.y = 0.0;
  settings.boxMargin = ray.missMargin;
  settings.firstLimit = 4.0 * point.radius;
  settings.cutsToBoxes = true;
  settings.mayBeginInside = point.beganInside;
  if (!trace(ray, cone, settings, task.texel) || !commit(task.texel)) return;
  task.value.w = isTraced ? withoutDarkStep(sqrt(ray.visible)) : kUntraced;
  endTask(task);
}
