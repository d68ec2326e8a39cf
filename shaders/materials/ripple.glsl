uniform float height = 0.04;  // From the surface to a crest.
uniform float size = 0.25;    // Between crests.
uniform float speed = 0.2;    // Of the crests, a second.
uniform vec3 center = vec3(0.0, 0.5, 0.0);

void displace(inout Vertex vertex) {
  float turns = (distance(vertex.rest, center) - speed * time) / size;
  vertex.position += vertex.normal * (height * sin(6.2831853 * turns));
}
