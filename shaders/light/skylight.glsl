// The sky's light on surfaces that face +X, -X, +Y, -Y, +Z and -Z of the world.
uniform sampler2D skylight;

vec3 skylightFrom(vec3 direction) {
  ivec3 faces = ivec3(0, 2, 4) + ivec3(lessThan(direction, vec3(0.0)));
  vec3 shares = direction * direction;
  return shares.x * texelFetch(skylight, ivec2(faces.x, 0), 0).rgb +
         shares.y * texelFetch(skylight, ivec2(faces.y, 0), 0).rgb +
         shares.z * texelFetch(skylight, ivec2(faces.z, 0), 0).rgb;
}
