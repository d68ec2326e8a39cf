// The sun and lights, as src/scene/posed_scene.hpp writes and explains them.

const uint kSun = 0u, kSpot = 1u, kRectangle = 2u;

struct Lamp {
  vec3 position;
  uint type;
  vec3 direction;
  float range;
  vec3 color;
  float radius;
  vec3 halfWidth;
  float outerCosine;
  vec3 halfHeight;
  float innerCosine;
  vec3 leak;
};

// Fades smoothly to nothing at the lamp's range.
float rangeFade(Lamp lamp, float squaredDistance) {
  float share = squaredDistance / (lamp.range * lamp.range);
  float fade = max(1.0 - share * share, 0.0);
  return fade * fade;
}

// The share of its intensity that a lamp, taken as a point, sends along `outward`.
float beamShare(Lamp lamp, vec3 outward) {
  float cosine = dot(outward, lamp.direction);
  if (lamp.type == kRectangle) return max(cosine, 0.0);
  return smoothstep(lamp.outerCosine, max(lamp.innerCosine, lamp.outerCosine + 1e-4), cosine);
}

// Light on its way to a surface.
struct Incoming {
  vec3 direction;  // Towards the lamp.
  float distance;
  float share;  // Of the lamp's colour, after the slant of the surface.
  float width;  // The tangent of half the angle that the lamp fills.
};

// The mean direction of the rectangle's light, times the projected solid angle. Lambert's formula.
vec3 rectangleFlux(Lamp lamp, vec3 toCenter) {
  vec3 flux = vec3(0.0);
  vec3 middle = lamp.halfWidth;
  vec3 halfEdge = lamp.halfHeight;
  for (int edge = 0; edge < 4; ++edge) {
    vec3 toEdge = toCenter + middle;
    vec3 across = 2.0 * cross(toEdge, halfEdge);
    float sine = max(length(across), 1e-20);
    flux += across * (atan(sine, dot(toEdge, toEdge) - dot(halfEdge, halfEdge)) / sine);
    vec3 turned = -middle;
    middle = halfEdge;
    halfEdge = turned;
  }
  return 0.5 * flux;
}

Incoming incomingFromSun(Lamp sun, vec3 normal) {
  return Incoming(-sun.direction, 1e30, max(-dot(normal, sun.direction), 0.0), sun.radius);
}

Incoming incomingAt(Lamp lamp, vec3 p, vec3 normal) {
  if (lamp.type == kSun) return incomingFromSun(lamp, normal);
  vec3 toLamp = lamp.position - p;
  float squared = max(dot(toLamp, toLamp), 1e-20);
  float distance = sqrt(squared);
  vec3 direction = toLamp / distance;
  float share = beamShare(lamp, -direction) * max(dot(normal, direction), 0.0) /
                max(squared, lamp.radius * lamp.radius);
  if (lamp.type == kRectangle && dot(direction, lamp.direction) < 0.0) {
    const float kPi = 3.14159265;
    vec3 flux = rectangleFlux(lamp, toLamp);
    float whole = length(flux);
    float slant = dot(normal, flux);
    // What a ball of the same flux would give while partly under the horizon.
    float sunk = whole / kPi;
    float above = clamp((slant / whole + sqrt(sunk)) / (2.0 * sqrt(sunk)), 0.0, 1.0);
    share = max(slant, whole * sqrt(sunk) * above * above) /
            (4.0 * length(lamp.halfWidth) * length(lamp.halfHeight));
  }
  return Incoming(direction, distance, share * rangeFade(lamp, squared), lamp.radius / distance);
}
