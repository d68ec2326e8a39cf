// False, though no compiler knows it.
bool never() { return gl_NumWorkGroups.x == 0u; }
