// Dims each pixel by the fog in front of it, and adds the light that the fog scatters.
#include "light/depth.glsl"
#include "light/lamp.glsl"
#include "light/radiance.glsl"
#include "light/skylight.glsl"
#include "noise/smooth.glsl"

layout(std140) uniform Fog {
  vec3 color;
  float density;
  vec3 noiseOffset;
  float noiseFrequency;
  float noise;
  float range;
  float ambientShare;
  float sunShare;
  float lampShare;
  uint lampCount;
  float eyeHeight;  // Above the fog's floor, in units of its height.
  float thinning;   // Those units in a metre; 0 for fog that fills all space.
}
fog;

layout(std430) readonly buffer Lamps { Lamp lamps[]; };

const int kDepthSteps = 12;
const int kLampSteps = 10;

// The density over its mean, where samples are `stride` apart. Wisps finer than that fade out.
float thicknessAt(vec3 p, float stride) {
  float amount = fog.noise * clamp(1.6 - stride * fog.noiseFrequency, 0.0, 1.0);
  if (amount == 0.0) return 1.0;
  // Folded to and fro, the noise repeats, so its offset can stay small.
  const float kPeriod = 2048.0;
  vec3 q = p * fog.noiseFrequency + fog.noiseOffset;
  q = abs(q - kPeriod * roundEven(q / kPeriod));
  return 1.0 + amount * clamp(2.5 * valueNoise(q), -1.0, 1.0);
}

float heightOf(vec3 p) { return fog.eyeHeight + p.y * fog.thinning; }

// The density is even below the floor, and falls off exponentially above it.
float layerAt(float height) { return exp(-max(height, 0.0)); }

float meanLayer(Cone ray) {
  float start = heightOf(ray.origin);
  float end = heightOf(pointAt(ray, ray.far));
  if (abs(end - start) < 0.01) return layerAt(0.5 * (start + end));
  return (min(end, 0.0) - min(start, 0.0) + layerAt(start) - layerAt(end)) / (end - start);
}

// Samples crowd towards the eye, where wisps look large.
float meanThickness(Cone ray) {
  if (fog.noise == 0.0) return 1.0;
  vec2 sum = vec2(0.0);
  for (int step = 0; step < kDepthSteps; ++step) {
    float share = (float(step) + 0.5) / float(kDepthSteps);
    vec3 p = pointAt(ray, share * share * ray.far);
    float weight = share * (layerAt(heightOf(p)) + 1e-6);
    sum += weight * vec2(thicknessAt(p, 2.0 * share * ray.far / float(kDepthSteps)), 1.0);
  }
  return sum.x / sum.y;
}

// The part of `span` that lies in front of a rectangle, or in a spot's cone.
vec2 cutToBeam(Lamp lamp, Cone ray, vec2 span) {
  if (lamp.outerCosine < 0.0) return span;
  vec3 start = ray.origin - lamp.position;
  float ahead = dot(start, lamp.direction);
  float rate = dot(ray.direction, lamp.direction);
  span = rate >= 0.0 ? vec2(max(span.x, -ahead / rate), span.y)
                     : vec2(span.x, min(span.y, -ahead / rate));
  if (lamp.outerCosine == 0.0) return span;
  float squared = lamp.outerCosine * lamp.outerCosine;
  float a = rate * rate - squared;
  float b = rate * ahead - squared * dot(ray.direction, start);
  float c = ahead * ahead - squared * dot(start, start);
  float discriminant = b * b - a * c;
  if (a < 0.0 && discriminant < 0.0) return vec2(1.0, 0.0);
  vec2 roots = (vec2(-1.0, 1.0) * sqrt(max(discriminant, 0.0)) - b) / a;
  // The ray crosses the beam, runs out along it, or runs in against it.
  if (a < 0.0) return vec2(max(span.x, roots.y), min(span.y, roots.x));
  return rate > 0.0 ? vec2(max(span.x, roots.y), span.y) : vec2(span.x, min(span.y, roots.x));
}

// In the air a lamp is a soft point. Samples at equal angles from it cancel its inverse square.
float scatteredFrom(Lamp lamp, Cone ray, float meanDensity) {
  vec3 toLamp = lamp.position - ray.origin;
  float closest = dot(toLamp, ray.direction);
  vec3 miss = toLamp - ray.direction * closest;
  float reach = sqrt(max(lamp.range * lamp.range - dot(miss, miss), 0.0));
  vec2 span = cutToBeam(lamp, ray, vec2(max(closest - reach, 0.0), min(closest + reach, ray.far)));
  if (!(span.x < span.y)) return 0.0;

  float passing = max(sqrt(dot(miss, miss) + lamp.radius * lamp.radius), 1e-6 * span.y);
  vec2 angles = atan(span - closest, vec2(passing));
  float turn = (angles.y - angles.x) / float(kLampSteps);
  float sum = 0.0;
  for (int step = 0; step < kLampSteps; ++step) {
    float slope = tan(angles.x + turn * (float(step) + 0.5));
    float t = closest + passing * slope;
    vec3 p = pointAt(ray, t);
    vec3 outward = p - lamp.position;
    sum += beamShare(lamp, normalize(outward)) * rangeFade(lamp, dot(outward, outward)) *
           thicknessAt(p, passing * turn * (1.0 + slope * slope)) *
           exp(-meanDensity * t - max(heightOf(p), 0.0));
  }
  return fog.density * sum * turn / passing;
}

// Brightest when looking into the light.
float forwardScattering(float cosine) {
  float away = 1.36 - 1.2 * cosine;
  return 0.16 / (away * sqrt(away));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Cone ray = rayThrough(pixel);
  ray.far = min(ray.far, fog.range);
  float depth = fog.density * ray.far * meanLayer(ray) * meanThickness(ray);
  float clear = exp(-depth);

  vec3 scattered =
      skylightFrom(view.worldFromEye * ray.direction) * fog.ambientShare * (1.0 - clear);
  for (uint index = 0u; index < fog.lampCount; ++index) {
    Lamp lamp = lamps[index];
    if (lamp.type == kSun) {
      float share = forwardScattering(-dot(ray.direction, lamp.direction));
      scattered += lamp.color * (fog.sunShare * share * (1.0 - clear));
    } else {
      const float kEveryWay = 0.25;
      scattered +=
          lamp.color * (fog.lampShare * kEveryWay * scatteredFrom(lamp, ray, depth / ray.far));
    }
  }
  setRadiance(pixel, radianceAt(pixel) * clear + fog.color * scattered);
}
