# farfield_add_probe(NAME SOURCE...) builds the program NAME_probe, from C++ files or from one
# scene file, and makes it the test probe.NAME with the label "golden". The target
# farfield_probes builds them all. These variables, set before the first call, move things:
#   FARFIELD_GOLDEN_DIR             golden/ in the calling project
#   FARFIELD_OUT_DIR                golden-out/ in its build folder
#   CMAKE_RUNTIME_OUTPUT_DIRECTORY  bin/ in its build folder

include_guard(GLOBAL)
# The calling project may ask for an older CMake.
cmake_policy(VERSION 3.25)

add_custom_target(farfield_probes)
add_dependencies(farfield_probes Farfield::cli)

# The program of a probe that was since deleted would hide its orphaned golden.
function(farfield_remove_deleted_probes)
  get_property(programs GLOBAL PROPERTY farfield_probe_programs)
  foreach(earlier IN LISTS FARFIELD_PROBE_PROGRAMS)
    if(NOT earlier IN_LIST programs)
      file(REMOVE "${earlier}")
    endif()
  endforeach()
  set(FARFIELD_PROBE_PROGRAMS "${programs}" CACHE INTERNAL "")
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL farfield_remove_deleted_probes)

# Sets `variable` to the folder that `setting` names, or else to `default`.
function(farfield_folder variable setting default)
  if(${setting})
    cmake_path(ABSOLUTE_PATH ${setting} NORMALIZE OUTPUT_VARIABLE default)
  endif()
  set(${variable} "${default}" PARENT_SCOPE)
endfunction()

# Puts `farfield` beside the probes, wherever it was built or installed.
function(farfield_link_program bin)
  get_target_property(imported Farfield::cli IMPORTED)
  if(imported)
    get_target_property(program Farfield::cli LOCATION)
  else()
    get_target_property(folder Farfield::cli RUNTIME_OUTPUT_DIRECTORY)
    set(program "${folder}/farfield")
  endif()
  if(NOT program PATH_EQUAL "${bin}/farfield")
    file(CREATE_LINK "${program}" "${bin}/farfield" SYMBOLIC)
  endif()
endfunction()

function(farfield_add_probe name)
  farfield_folder(bin CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  farfield_folder(goldens FARFIELD_GOLDEN_DIR "${PROJECT_SOURCE_DIR}/golden")
  farfield_folder(out FARFIELD_OUT_DIR "${PROJECT_BINARY_DIR}/golden-out")
  cmake_path(RELATIVE_PATH goldens BASE_DIRECTORY "${bin}")
  cmake_path(RELATIVE_PATH out BASE_DIRECTORY "${bin}")
  file(WRITE "${bin}/probe-folders.txt" "${goldens}\n${out}\n")
  farfield_link_program("${bin}")

  # A target's name cannot have spaces or accents, as a file's can.
  set(target ${name}_probe)
  if(NOT name MATCHES "^[A-Za-z0-9_.+-]+$")
    string(MD5 target "${name}")
  endif()

  set(sources ${ARGN})
  if(sources MATCHES "\\.[Tt][Oo][Mm][Ll]$")
    cmake_path(GET sources STEM LAST_ONLY stem)
    if(NOT stem STREQUAL name)
      message(FATAL_ERROR "farfield_add_probe: the probe of ${sources} must be called ${stem}")
    endif()
    cmake_path(ABSOLUTE_PATH sources NORMALIZE OUTPUT_VARIABLE scene)
    cmake_path(RELATIVE_PATH scene BASE_DIRECTORY "${bin}")
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
    # With no header to read, it compiles at once.
    file(CONFIGURE OUTPUT "${sources}" @ONLY CONTENT [[
namespace farfield { int runSceneProbe(int, char**, const char*); }
int main(int argc, char** argv) { return farfield::runSceneProbe(argc, argv, R"--(@scene@)--"); }
]])
  endif()

  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME "${name}_probe" RUNTIME_OUTPUT_DIRECTORY "${bin}")
  target_link_libraries(${target} PRIVATE Farfield::farfield)
  add_dependencies(farfield_probes ${target})
  set_property(GLOBAL APPEND PROPERTY farfield_probe_programs "${bin}/${name}_probe")
  add_test(NAME "probe.${name}" COMMAND ${target})
  set_tests_properties("probe.${name}" PROPERTIES LABELS golden)
endfunction()
