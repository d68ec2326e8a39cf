// A background, and until some time a disc on it.
uniform vec3 background = vec3(0.0);
uniform float ramp = 0.0;  // Adds uv to red and green.
uniform vec3 disc = vec3(1.0);
uniform vec2 center = vec2(0.0);
uniform float radius = 0.0;
uniform float until = 1e9;
uniform float divisor = 1.0;

vec4 effect(vec2 uv) {
  bool inDisc = distance(placeOf(uv), center) < radius && time < until;
  return vec4(inDisc ? disc / divisor : background + ramp * vec3(uv, 0.0), 1.0);
}
