// For a whole number within four million of 0. It spares the exact `int()` its care for the rest.
int smallInt(float whole) { return floatBitsToInt(whole + 12582912.0) - 0x4B400000; }

ivec2 smallInts(vec2 wholes) { return ivec2(smallInt(wholes.x), smallInt(wholes.y)); }
ivec3 smallInts(vec3 wholes) { return ivec3(smallInts(wholes.xy), smallInt(wholes.z)); }
