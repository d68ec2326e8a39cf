// Folds the picture between mirrors that meet in its middle.
uniform float petals = 8.0;
uniform float turn = 0.0;  // Degrees.

vec4 effect(vec2 uv) {
  vec2 place = placeOf(uv);
  float wedge = 6.2831853 / petals;
  float angle = atan(place.y, place.x) + radians(turn);
  angle = abs(angle - wedge * roundEven(angle / wedge));
  return source(uvOf(0.85 * length(place) * vec2(cos(angle), sin(angle))));
}
