uniform float count = 100.0;

vec3 sky(vec3 direction) { return vec3(step(0.9, valueNoise(count * direction))); }
