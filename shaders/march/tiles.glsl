// Lets a cone begin where a wider one around it stopped, in the cone-marching prepass.
#include "march/trace.glsl"

// 0 where the wider cone got nowhere, and endless where it met nothing.
uniform sampler2D outerStarts;

TraceSettings startAt(inout Cone cone, float start) {
  TraceSettings settings = throughSolids();
  cone.near = max(cone.near, start);
  if (start > 0.0) settings.firstLimit = 16.0 * radiusAt(cone, start);
  if (start == kEndless) settings.first = settings.end;
  return settings;
}
