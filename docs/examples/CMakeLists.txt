# A project of its own, with two probes that CTest gates on.
cmake_minimum_required(VERSION 3.25)
project(Drips CXX)

set(FARFIELD_GIT "" CACHE STRING "Build Farfield from this git URL; else it must be installed")
set(FARFIELD_TAG main CACHE STRING "The branch, tag or commit to build")

if(FARFIELD_GIT)
  include(FetchContent)
  FetchContent_Declare(Farfield GIT_REPOSITORY "${FARFIELD_GIT}" GIT_TAG "${FARFIELD_TAG}")
  FetchContent_MakeAvailable(Farfield)
else()
  find_package(Farfield 0.1 REQUIRED)
endif()

enable_testing()
farfield_add_probe(rings rings.toml)
farfield_add_probe(drips drips.cpp)
target_compile_definitions(drips_probe PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# Also fails if a probe is gone and its golden is left.
add_test(NAME audit COMMAND Farfield::cli golden audit --probes "${PROJECT_BINARY_DIR}/bin")
