find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
file(GLOB_RECURSE cpu_sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB_RECURSE gl_sources CONFIGURE_DEPENDS *_gl_test.cpp)
list(REMOVE_ITEM cpu_sources ${gl_sources} "")

add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC farfield GTest::gtest GTest::gmock rapidcheck)
# Test code spends far longer being optimised than running.
target_compile_options(test_support PUBLIC -O0)

set_source_files_properties(support/paths.cpp PROPERTIES
  COMPILE_DEFINITIONS "FARFIELD_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

foreach(label cpu gl)
  add_executable(${label}_tests ${${label}_sources})
  target_link_libraries(${label}_tests PRIVATE test_support farfield_viewer)
  add_dependencies(${label}_tests farfield_cli)
  farfield_unite_folders(${label}_tests)
  gtest_discover_tests(${label}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${label})
endforeach()
target_link_libraries(cpu_tests PRIVATE SPIRV-Tools)

# A probe that needs no driver, for the tests of the golden workflow.
add_executable(golden_puppet golden/puppet.cpp)
target_link_libraries(golden_puppet PRIVATE farfield)
add_dependencies(cpu_tests golden_puppet)
add_dependencies(gl_tests golden_puppet)
# An independent reader for the tests of our own.
target_link_libraries(cpu_tests PRIVATE png stb)
# An independent writer. It exports its own stb, so it comes after.
target_link_libraries(cpu_tests PRIVATE draco)

target_link_libraries(gl_tests PRIVATE PkgConfig::imgui)

# Preloaded, it fills the disk, sends signals and breaks the GPU.
add_library(mishaps MODULE mishaps/disk.cpp mishaps/gpu.cpp)
add_dependencies(cpu_tests mishaps)
add_dependencies(gl_tests mishaps)
add_dependencies(mishaps farfield_glad)
foreach(target mishaps gl_tests)
  target_include_directories(${target} SYSTEM PRIVATE
    $<TARGET_PROPERTY:farfield_glad,INTERFACE_INCLUDE_DIRECTORIES>)
endforeach()
# It is loaded into programs that have no sanitizer's runtime, too.
target_compile_options(mishaps PRIVATE -fno-sanitize=all
  $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize-coverage=inline-8bit-counters,pc-table>)

# What ci/mutate is made of.
add_executable(list_mutants mutation/list_mutants.cpp)
target_link_libraries(list_mutants PRIVATE farfield)
target_compile_options(list_mutants PRIVATE -O0)
add_library(mutant_overlay MODULE mutation/overlay.cpp)
target_include_directories(mutant_overlay PRIVATE ${PROJECT_SOURCE_DIR}/src)
add_library(mutant_coverage MODULE mutation/coverage.cpp)
target_link_libraries(mutant_coverage PRIVATE farfield)
add_dependencies(gl_tests list_mutants mutant_overlay mutant_coverage)

include(fuzz/fuzzers.cmake)

find_package(benchmark REQUIRED)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*_bench.cpp)
add_executable(benchmarks ${bench_sources} support/paths.cpp)
target_include_directories(benchmarks PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(benchmarks PRIVATE farfield benchmark::benchmark_main)
# For the plain OpenGL draw that meshes are compared with. The library has the loader itself.
target_include_directories(benchmarks SYSTEM PRIVATE
  $<TARGET_PROPERTY:farfield_glad,INTERFACE_INCLUDE_DIRECTORIES>)

# Another project must be compiled as the library was, or a sanitizer's runtime is missing.
set(toolchain "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
if(FARFIELD_INSTALL)
  foreach(way prefix deb)
    add_test(NAME install.${way} COMMAND ${PROJECT_SOURCE_DIR}/ci/try-install ${way} ${PROJECT_BINARY_DIR})
    set_tests_properties(install.${way} PROPERTIES LABELS install ENVIRONMENT "${toolchain}")
  endforeach()

  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME docs.${name} COMMAND ${PROJECT_SOURCE_DIR}/ci/try-docs ${page} ${PROJECT_BINARY_DIR})
    set_tests_properties(docs.${name} PROPERTIES LABELS docs ENVIRONMENT "${toolchain}")
  endforeach()
endif()
