// Carries colour along a field that no optics would: light one way, and darkness the other.
uniform float reach = 0.06;     // In heights, where the field is 1.
uniform vec2 wind = vec2(0.0);  // The field is this,
uniform float swirl = 1.0;      // plus noise,
uniform float relief = 0.5;     // plus the way that the surface faces.
uniform float size = 0.3;
uniform float speed = 0.2;
uniform float split = 1.0;  // At 0 everything flows forwards; at 1, what is dark flows backwards.
uniform float pivot = 0.3;  // The luminance between dark and light.
uniform float leak = 1.0;   // The share of colour that crosses from one surface to another.

const int kTaps = 6;

// The share of a colour that flows backwards.
float backwardsShare(vec3 color) {
  float light = max(luminance(color), 0.0);
  float dark = pivot * pivot + 1e-12;
  return split * dark * (1.0 / (light * light + dark));
}

vec4 bakeMap(vec2 uv) {
  return vec4(vectorNoise(vec3(placeOf(uv) * (1.0 / size), speed * time)).xy, 0.0, 0.0);
}

vec4 effect(vec2 uv) {
  vec2 field = wind + 2.0 * swirl * bakedMap().xy;
  if (relief != 0.0) field += relief * normal(uv).xy;
  vec2 path = uvStep(reach * field);
  float ownDepth = leak < 1.0 ? depth(uv) : 0.0;
  float jitter = blueNoise(pixel);

  vec4 sum = vec4(source().rgb, 1.0) * 0.5;
  for (int i = 0; i < 2 * kTaps; ++i) {
    bool upstream = i < kTaps;
    float along = (float(i % kTaps) + jitter) * (1.0 / float(kTaps));
    vec2 from = uv + path * (upstream ? -along : along);
    vec3 color = sourceTexel(from).rgb;
    float backwards = backwardsShare(color);
    float weight = (1.0 - along) * (upstream ? 1.0 - backwards : backwards);
    if (leak < 1.0) {
      float otherDepth = depth(from);
      if (abs(otherDepth - ownDepth) > 0.1 * min(otherDepth, ownDepth)) weight *= leak;
    }
    sum += vec4(color, 1.0) * weight;
  }
  return vec4(sum.rgb * (1.0 / sum.a), source().a);
}
