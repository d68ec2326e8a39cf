# Each NAME_fuzzer.cpp is a fuzzer for ci/fuzz. Without libFuzzer, it is a test of its seeds.
option(FARFIELD_LIBFUZZER "Link the fuzzers with Clang's libFuzzer" OFF)

add_library(fuzz_support OBJECT fuzz/target.cpp support/paths.cpp)
target_include_directories(fuzz_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_support PUBLIC farfield)
target_compile_options(fuzz_support PUBLIC -O0)

add_executable(write_seeds fuzz/write_seeds.cpp support/gltf_writer.cpp support/paths.cpp)
target_include_directories(write_seeds PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(write_seeds PRIVATE farfield stb draco)
target_compile_options(write_seeds PRIVATE -O0)
add_test(NAME fuzz.seeds COMMAND write_seeds seeds)
set_tests_properties(fuzz.seeds PROPERTIES LABELS cpu FIXTURES_SETUP seeds)

# Built in any case, so that it cannot rot. Its own branches are of no interest to libFuzzer.
add_library(fuzz_mutator OBJECT fuzz/mutator.cpp)
target_compile_options(fuzz_mutator PRIVATE
  $<$<BOOL:${FARFIELD_LIBFUZZER}>:-fno-sanitize-coverage=inline-8bit-counters,pc-table>)
add_library(fuzz_replay OBJECT fuzz/replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_support)

foreach(name gltf record scene shader)
  add_executable(${name}_fuzzer fuzz/${name}_fuzzer.cpp)
  if(FARFIELD_LIBFUZZER)
    target_link_libraries(${name}_fuzzer PRIVATE fuzz_support fuzz_mutator -fsanitize=fuzzer)
  else()
    target_link_libraries(${name}_fuzzer PRIVATE fuzz_support fuzz_replay)
    add_test(NAME fuzz.${name} COMMAND ${name}_fuzzer seeds/${name})
    set_tests_properties(fuzz.${name} PROPERTIES LABELS cpu FIXTURES_REQUIRED seeds)
  endif()
endforeach()
target_link_libraries(shader_fuzzer PRIVATE SPIRV-Tools)
