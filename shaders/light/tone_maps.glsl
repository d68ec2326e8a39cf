// Curves that bring any amount of light into the range from 0 to 1.

const uint kSoft = 0u, kAces = 1u, kReinhard = 2u;

// Keeps mid grey, deepens shadows a little, and takes highlights slowly to white.
vec3 softCurve(vec3 light) {
  light += 0.03 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
  return light * (light + 0.08) * (1.0 / (light * (light + 0.36) + 0.16));
}

// Narkowicz's fit of the ACES film curve.
vec3 acesCurve(vec3 light) {
  return light * (2.51 * light + 0.03) * (1.0 / (light * (2.43 * light + 0.59) + 0.14));
}

vec3 toneMap(vec3 light, uint curve) {
  light = clamp(light, 0.0, 1e6);
  if (curve == kSoft) {
    light = softCurve(light);
  } else if (curve == kAces) {
    light = acesCurve(light);
  } else if (curve == kReinhard) {
    light /= light + 1.0;
  }
  return min(light, 1.0);
}
