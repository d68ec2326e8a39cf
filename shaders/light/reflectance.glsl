// A stylised surface: matt colour under a clear coat.

// The coat's share, which grows towards grazing angles.
float coatShare(float cosine, float roughness) {
  const float kHeadOn = 0.05;
  float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
  float squared = grazing * grazing;
  float gloss = 1.0 - roughness;
  return gloss * (kHeadOn + 0.6 * gloss * squared * squared * grazing);
}

// The highlight of a lamp whose half-angle has the tangent `width`, for each unit of its light.
float highlight(vec3 normal, vec3 toEye, vec3 toLamp, float roughness, float width) {
  vec3 halfway = normalize(toEye + toLamp);
  float spread = clamp(roughness * roughness + 0.5 * width, 0.03, 1.0);
  float cosine = dot(normal, halfway);
  float lobe = spread * (1.0 / (1.0 + cosine * cosine * (spread * spread - 1.0)));
  return 0.5 * lobe * lobe * coatShare(dot(halfway, toEye), roughness);
}

// A polished metal, which only a mesh can be, trades matt colour for a strong coat of that colour.
vec3 mattOf(vec3 color, float metal) { return color * (1.0 - 0.9 * metal); }
vec3 coatTintOf(vec3 color, float metal) { return 1.0 + metal * (12.0 * color - 1.0); }
