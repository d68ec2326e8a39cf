// The textbook raymarcher that `farfield bench` races: one shader, the driver's own maths, and the
// whole scene at every step. It shares the engine's shapes and colours, with their parameters as
// constants, and lights them by the same formulas.
#include "library.glsl"
#include "light/display.glsl"
#include "light/reflectance.glsl"
#include "light/tone_maps.glsl"
#include "plugin_types.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform Shot {
  vec3 eye;
  float pixelSpread;
  vec3 right;
  float near;
  vec3 up;
  float morph;
  vec3 forward;
  float penumbra;
  vec3 toSun;
  float stepFactor;
  vec3 sunColor;
  int steps;
  vec3 skyColor;
  int shadowSteps;
}
shot;

layout(std140) uniform Balls { vec4 balls[1000]; };

// Alpha holds the logarithm of the depth.
layout(rgba8ui) writeonly uniform uimage2D picture;

// It defines `setUp`, `field`, `bounds` and `material`.
#include "generated/Subject.glsl"

const float kFar = 1000.0;
const float kShadowReach = 5.0;

float map(vec3 p) {
  Box limits = bounds();
  vec3 beyond = max(limits.low - p, p - limits.high);
  float toBox = max(beyond.x, max(beyond.y, beyond.z));
  return toBox > 0.3 ? toBox : max(field(p), toBox);
}

vec3 gradientAt(vec3 p, float radius) {
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < 6; ++tap) {
    vec3 way = vec3(equal(ivec3(tap >> 1), ivec3(0, 1, 2))) * ((tap & 1) == 0 ? 1.0 : -1.0);
    sum += way * map(p + way * radius);
  }
  return sum / (2.0 * radius);
}

float shadowAt(vec3 p, float radius) {
  float visible = 1.0;
  float t = radius;
  for (int step = 0; step < shot.shadowSteps && t < kShadowReach && visible > 0.03; ++step) {
    float distance = map(p + shot.toSun * t);
    visible = min(visible, distance / (shot.penumbra * t));
    t += distance * shot.stepFactor;
  }
  return smoothstep(0.0, 1.0, visible);
}

float opennessAt(vec3 p, vec3 normal, float slope, float radius, float height) {
  slope = mix(max(slope, 0.25), 1.0, smoothstep(0.5, 0.7, slope));
  float open = 1.0;
  for (int tap = 0; tap < 5; ++tap, height *= 0.45) {
    float share = map(p + normal * height) / (radius + 0.97 * height * slope);
    open *= mix(0.58, 1.0, clamp(share, 0.0, 1.0));
  }
  return open;
}

vec3 shade(vec3 direction, float t, float radius) {
  vec3 p = shot.eye + direction * t;
  vec3 gradient = gradientAt(p, 0.95 * radius);
  vec3 normal = normalize(gradient);
  Surface surface;
  surface.position = p;
  surface.color = vec3(0.8);
  surface.roughness = 0.5;
  material(surface);
  vec3 color = max(surface.color, 0.0);

  float open = opennessAt(p, normal, length(gradient), radius, 0.1 * t);
  vec3 reaching = open / (1.0 - 0.6 * min(color, 1.0) * (1.0 - open));
  float coat = coatShare(-dot(normal, direction), surface.roughness);
  vec3 light = shot.skyColor * (color * reaching + coat * open * open);

  float slant = dot(normal, shot.toSun);
  if (slant > 0.0) {
    float shine = highlight(normal, -direction, shot.toSun, surface.roughness, shot.penumbra);
    light += shot.sunColor * (color + shine) * (slant * mix(0.6, 1.0, open) * shadowAt(p, radius));
  }
  return light;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
  setUp();
  vec2 aside = (vec2(pixel) + 0.5 - 0.5 * vec2(imageSize(picture))) * shot.pixelSpread;
  vec3 through = shot.forward + shot.right * aside.x - shot.up * aside.y;
  float slant = length(through);
  vec3 direction = through / slant;
  float spread = 0.5 * shot.pixelSpread / slant;

  float t = shot.near * slant;
  int step = 0;
  for (; step < shot.steps && t < kFar; ++step) {
    float distance = map(shot.eye + direction * t);
    if (distance < spread * t) break;
    t += distance * shot.stepFactor;
  }
  vec3 light = shot.skyColor;
  if (t < kFar) light = shade(direction, t, spread * t);
  // A ray that ran out of steps in the air is shaded, but has found no surface.
  float depth = t < kFar && step < shot.steps ? 128.0 + 8.0 * log2(t / slant) : 255.0;
  imageStore(picture, pixel, uvec4(srgbLevels(toneMap(light, kSoft)) + 0.5, depth));
}
