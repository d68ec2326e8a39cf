cmake_minimum_required(VERSION 3.25)
project(Farfield VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "OpenGL engine that gives the same bits on every driver")

option(FARFIELD_BUILD_TESTS "Build Farfield's own probes and tests" ${PROJECT_IS_TOP_LEVEL})
option(FARFIELD_INSTALL "Install Farfield, and offer its .deb" ${PROJECT_IS_TOP_LEVEL})
option(FARFIELD_UNITY "Compile each folder as one unit" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Designated initialisers leave members to their defaults on purpose.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")

# Reads each folder's headers once. That shortens a cold build, and clang-tidy more so.
function(farfield_unite_folders target)
  if(NOT FARFIELD_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^/")
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  # GCC takes every file of a unit for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

add_subdirectory(src)

if(FARFIELD_INSTALL)
  include(src/install.cmake)
endif()

if(FARFIELD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(probes)
  add_subdirectory(tests)
endif()
