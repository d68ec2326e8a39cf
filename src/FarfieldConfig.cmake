# Gives Farfield::farfield, Farfield::cli and farfield_add_probe.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(glm)

include("${CMAKE_CURRENT_LIST_DIR}/FarfieldTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_probe.cmake")
