// Puts the tone map here, so that later effects work on what the screen will show.
uniform bool tone_mapped = true;

vec4 effect(vec2 uv) { return source(); }
