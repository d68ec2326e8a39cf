uniform vec3 color = vec3(0.1);

vec3 sky(vec3 direction) { return color; }
