// Weathered tiles, projected along the three axes and blended where a surface turns.
uniform float size = 0.5;                     // Of a tile.
uniform float joint = 0.06;                   // The share of it that is mortar.
uniform vec3 mortar = vec3(0.3, 0.28, 0.26);  // Multiplies the colour.
uniform float variety = 0.45;                 // From 0, all tiles alike, to 1.

const float kPeriod = 256.0;

vec3 tiles(vec2 p, float blur) {
  p.x += 0.5 * mod(floor(p.y), 2.0);
  vec3 chance = hashPoint(ivec3(ivec2(floor(p)) & int(kPeriod) - 1, 0));
  vec3 tile = 1.0 - variety * mix(chance.xxx, chance, 0.25);
  vec2 toEdge = 0.5 - abs(fract(p) - 0.5);
  float blurred = max(joint, blur);
  float edge = smoothstep(blurred, 0.0, min(toEdge.x, toEdge.y)) * joint / blurred;
  vec3 mean = mix(vec3(1.0 - 0.5 * variety), mortar, 2.0 * joint);
  return mix(mix(tile, mortar, edge), mean, smoothstep(0.2, 0.9, blur));
}

void material(inout Surface surface) {
  // Half a tile along, so that a face at a round number is not all mortar.
  vec3 p = periodicPosition(surface, size, kPeriod) + 0.5;
  float blur = surface.pixelSize / (size * sqrt(max(dot(surface.normal, surface.view), 0.01)));
  vec3 weights = surface.normal * surface.normal;
  weights *= weights * weights;
  vec3 color =
      weights.x * tiles(p.zy, blur) + weights.y * tiles(p.xz, blur) + weights.z * tiles(p.xy, blur);
  float stains = fractalNoise(3.0 * noisePosition(surface, size), 3) * smoothstep(0.3, 0.0, blur);
  surface.color *= color * ((1.0 + 0.5 * variety * stains) / dot(weights, vec3(1.0)));
}
