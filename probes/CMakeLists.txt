# Each NAME.cpp here, and each scenes/NAME.toml, is the probe NAME.
file(GLOB files CONFIGURE_DEPENDS [!.]*.cpp scenes/[!.]*.[Tt][Oo][Mm][Ll])
# A probe's own code only describes a scene, and optimising that takes longer than running it.
add_compile_options(-O0)
foreach(file IN LISTS files)
  cmake_path(GET file STEM LAST_ONLY name)
  farfield_add_probe("${name}" "${file}")
endforeach()

if(files)
  add_test(NAME golden.audit COMMAND farfield_cli golden audit)
  set_tests_properties(golden.audit PROPERTIES LABELS golden)
endif()
