uniform float bands = 1.2;  // Times through the spectrum, from head on to grazing.
uniform float phase = 0.0;

void material(inout Surface surface) {
  float grazing = 1.0 - abs(dot(surface.normal, surface.view));
  surface.color *= mix(vec3(1.0), rainbowPalette(bands * grazing + phase), 0.85);
}
