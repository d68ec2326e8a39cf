// The sky's light on surfaces that face +X, -X, +Y, -Y, +Z and -Z of the world.
layout(std140) uniform Skylight { vec4 skylight[6]; };

vec3 skylightFrom(vec3 direction) {
  vec3 shares = direction * direction;
  return shares.x * (direction.x < 0.0 ? skylight[1] : skylight[0]).rgb +
         shares.y * (direction.y < 0.0 ? skylight[3] : skylight[2]).rgb +
         shares.z * (direction.z < 0.0 ? skylight[5] : skylight[4]).rgb;
}
