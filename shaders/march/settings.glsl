layout(std140) uniform Marching {
  uint firstSolid;
  uint endOfSolids;
  uint steps;  // For each solid that a ray meets.
  float stepFactor;
}
marching;
