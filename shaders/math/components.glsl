// The extremes among a vector's components.
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
float greatestOf(vec3 v) { return max(v.x, max(v.y, v.z)); }
