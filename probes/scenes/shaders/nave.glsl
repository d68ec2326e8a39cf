// An endless foam of spheres within spheres, with an aisle cut along Z.
uniform float swell = 1.15;  // Small changes rebuild it all.

// Gives the distance, how much this place has been enlarged, and its orbit's nearest approach.
vec3 foam(vec3 p) {
  p.xy = rotate(p.xy, 0.3 * p.z) + vec2(1.0, 0.8);
  float growth = 1.0;
  float nearest = 1e4;
  for (int i = 0; i < 7; ++i) {
    p -= 2.0 * roundEven(0.5 * p);
    float squared = dot(p, p);
    nearest = min(nearest, squared);
    float gain = swell / squared;
    p *= gain;
    growth *= gain;
  }
  return vec3(0.3 * abs(p.y) / growth, growth, nearest);
}

float field(vec3 p) { return max(foam(p).x, 0.2 - length(p.xy)); }

void material(inout Surface surface) {
  vec3 found = foam(surface.position);
  float fine = log2(found.y);
  surface.color = mix(vec3(0.015, 0.03, 0.08), vec3(0.5, 0.08, 0.06), smoothstep(1.8, 4.5, fine));
  surface.emission = vec3(5.0, 0.7, 0.06) * smoothstep(5.2, 9.5, fine);
  surface.roughness = 0.3;
}
