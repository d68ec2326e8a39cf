// What a 16-bit image would hold, so that sharing a pass changes no bit. It must not overflow one.
vec4 asHalves(vec4 value) {
  vec4 spread = value * 8193.0;
  vec4 rounded = spread - (spread - value);
  return mix(vec4(0.0), rounded, greaterThanEqual(abs(value), vec4(1.0 / 16384.0)));
}
