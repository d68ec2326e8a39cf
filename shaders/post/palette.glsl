// Replaces each shade with one of the effect's colours, and rotates them.
uniform bool tone_mapped = true;
uniform float speed = 0.25;    // Turns of the table a second.
uniform float phase = 0.0;     // In turns.
uniform float repeat = 1.0;    // Turns from black to white.
uniform float by_depth = 0.0;  // Turns for each doubling of the distance.
uniform float blend = 0.0;     // From 0, bands, to 1, an even gradient.
uniform float shading = 0.0;   // How much of the picture's own brightness is kept.

vec4 effect(vec2 uv) {
  float light = clamp(luminance(source().rgb), 0.0, 1.0);
  float shade = min(srgbLevels(vec3(light)).x * (1.0 / 255.0), 0.9999);
  float turns = shade * repeat + fract(phase + speed * time);
  if (by_depth != 0.0) turns += by_depth * log2(min(depth(uv), 65536.0));
  // Black and white stay clear of the blend from the last colour to the first.
  float position = fract(turns) * float(colorCount) + clamp(blend, 0.0, 1.0) * (0.5 - shade);
  int index = int(floor(position));
  vec3 color = colorAt(index);
  if (blend > 0.0) {
    float fromMiddle = fract(position) - 0.5;
    float share = max(0.5 - (0.5 - abs(fromMiddle)) / min(blend, 1.0), 0.0);
    color = mix(color, colorAt(fromMiddle < 0.0 ? index - 1 : index + 1), share);
  }
  return vec4(color * mix(1.0, 2.0 * light * (1.0 / (light + 0.25)), shading), source().a);
}
