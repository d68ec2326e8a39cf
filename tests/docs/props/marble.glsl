void material(inout Surface surface) { surface.color *= 0.5 + 0.5 * valueNoise(surface.position); }
