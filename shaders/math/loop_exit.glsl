// False, though no compiler knows it.
bool never() { return gl_NumWorkGroups.x == 0u; }

// Zero, though to a compiler it differs between lanes.
uint laneZero() { return gl_LocalInvocationIndex & uint(never()); }
