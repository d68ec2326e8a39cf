cmake_minimum_required(VERSION 3.25)
project(Farfield VERSION 0.1.0 LANGUAGES C CXX)

option(FARFIELD_BUILD_TESTS "Build Farfield's own probes and tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Designated initialisers leave members to their defaults on purpose.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")

add_subdirectory(src)

if(FARFIELD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(probes)
  add_subdirectory(tests)
endif()
