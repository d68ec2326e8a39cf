uniform float amount = 0.05;     // The furthest that a point moves along each axis.
uniform float size = 0.3;        // Between bumps.
uniform vec3 phase = vec3(0.0);  // Slides the bumps through the shape.

vec4 warp(vec3 p) { return noiseWarp(p, amount, size, phase); }

Box warpBounds(Box shape) { return Box(shape.low - abs(amount), shape.high + abs(amount)); }
