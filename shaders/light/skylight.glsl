// The sky's light on surfaces that face +X, -X, +Y, -Y, +Z and -Z of the world.
layout(std140) uniform Skylight { vec4 skylight[6]; };

vec3 skylightFrom(vec3 direction) {
  vec3 shares = direction * direction;
  bvec3 isBack = lessThan(direction, vec3(0.0));
  return shares.x * mix(skylight[0].rgb, skylight[1].rgb, isBack.xxx) +
         shares.y * mix(skylight[2].rgb, skylight[3].rgb, isBack.yyy) +
         shares.z * mix(skylight[4].rgb, skylight[5].rgb, isBack.zzz);
}
