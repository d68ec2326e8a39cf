uniform vec3 source = vec3(-0.3, 0.0, 0.0);
uniform float radius = 0.06;    // Of the patch there that is shaken.
uniform float height = 0.08;    // Of the shaking. Give it a curve to stop it.
uniform float frequency = 1.5;  // Shakes a second.
uniform float speed = 0.3;      // Of the waves, a second.
uniform float damping = 0.2;    // The rate at which they die away, a second.
uniform vec3 trail =
    vec3(1.0);  // Multiplies the colour wherever the surface has lately moved fast.

float heightOf(Vertex vertex, vec3 position) { return dot(position - vertex.rest, vertex.normal); }

void simulate(inout Vertex vertex) {
  float now = heightOf(vertex, vertex.position);
  float pull = 0.0;
  float weights = 0.0;
  for (int i = 0; i < vertex.neighbors; ++i) {
    Vertex other = neighbor(i);
    pull += other.weight * (heightOf(other, other.position) - now);
    weights += other.weight;
  }
  // A wave cannot cross more than an edge in a step. On a finer mesh it slows, and stays stable.
  float reach = speed * vertex.seconds;
  float rise = (now - heightOf(vertex, vertex.previous)) * exp(-2.0 * damping * vertex.seconds) +
               pull * min(reach * reach, 1.8 / (weights + 1e-20));

  float grip =
      smoothstep(radius, 0.0, distance(vertex.rest, source)) * min(60.0 * vertex.seconds, 1.0);
  float next = mix(now + rise, height * sin(6.2831853 * frequency * time), grip);
  vertex.position = vertex.rest + vertex.normal * next;

  float pace = abs(next - now) / (reach + 1e-20);
  vertex.state.x = max(vertex.state.x * exp(-4.0 * vertex.seconds), min(pace, 1.0));
  vertex.color = mix(vec3(1.0), trail, vertex.state.x);
}
