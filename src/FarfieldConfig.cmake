# Gives Farfield::farfield, Farfield::cli and farfield_add_probe.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(glm)

# Where /lib is a link to /usr/lib, the headers are still under /usr.
get_filename_component(farfield_package_dir "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${farfield_package_dir}/FarfieldTargets.cmake")
include("${farfield_package_dir}/add_probe.cmake")
