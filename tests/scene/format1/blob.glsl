uniform float radius = 0.5;

float field(vec3 p) { return length(p) - radius; }
