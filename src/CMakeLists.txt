find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glslang REQUIRED)
find_package(spirv_cross_core REQUIRED PATHS /usr/share)
find_package(spirv_cross_glsl REQUIRED PATHS /usr/share)
find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tinyexr REQUIRED)
find_path(FARFIELD_TINYGLTF tiny_gltf.h REQUIRED)
pkg_check_modules(system_libraries REQUIRED IMPORTED_TARGET egl x11 libpng libxxhash sleef stb draco libjpeg)

# The GL loader. Debian's glad is preferred because another python3 on PATH cannot see its module.
find_program(FARFIELD_GLAD glad HINTS /usr/bin REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${FARFIELD_GLAD} --quiet --reproducible --api gl:core=4.6
          --extensions=GL_KHR_parallel_shader_compile
          --out-path ${glad_dir} c
  COMMENT "Generating the GL loader")
add_library(farfield_glad OBJECT ${glad_dir}/src/gl.c)
target_include_directories(farfield_glad SYSTEM PUBLIC ${glad_dir}/include)

# Shaders and report templates travel inside the library.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/tests/bench/baseline.comp *.html *.css *.js)
file(GLOB_RECURSE compiler_sources CONFIGURE_DEPENDS shader/*)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}"
          "-DCOMPILER_SOURCES=${compiler_sources}" "-DCOMPILER_VERSIONS=${glslang_VERSION}"
          -DOUTPUT=embedded_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${embedded} ${compiler_sources} embed.cmake
  COMMENT "Embedding shaders"
  VERBATIM)
set_source_files_properties(embedded_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
file(GLOB viewer_sources CONFIGURE_DEPENDS viewer/*.cpp)
list(REMOVE_ITEM library_sources ${cli_sources} ${viewer_sources})

set_source_files_properties(image/compare.cpp PROPERTIES COMPILE_OPTIONS -O3)  # Vectorises.
set_source_files_properties(shader/cpu/arithmetic.cpp shader/cpu/control.cpp shader/cpu/effects.cpp
  PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")  # Likewise.
set_source_files_properties(mesh/gltf/schema.cpp mesh/gltf/tinygltf.cpp
  PROPERTIES COMPILE_OPTIONS -O1)  # Slow to compile, and little of the time that a load takes.

add_library(farfield SHARED ${library_sources} embedded_files.cpp)
add_library(Farfield::farfield ALIAS farfield)
# Each minor version may change the layout of the public structs.
set_target_properties(farfield PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(farfield PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(farfield PUBLIC cxx_std_20)
# A fused multiply-add on the host would change pixels from one CPU to the next.
target_compile_options(farfield PUBLIC -ffp-contract=off PRIVATE -fno-semantic-interposition)
set_source_files_properties(shader/ir_binary.cpp PROPERTIES
  COMPILE_DEFINITIONS SPV_ENABLE_UTILITY_CODE)
target_compile_definitions(farfield PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
target_link_options(farfield PRIVATE LINKER:--exclude-libs,ALL)
# For shader/folding_math.cpp.
foreach(function sin cos tan asin acos atan atan2 exp exp2 log log2 pow)
  target_link_options(farfield PRIVATE LINKER:--wrap=${function})
endforeach()
# For shader/glslang_allowance.cpp.
target_link_options(farfield PRIVATE
  LINKER:--wrap=_ZN7glslang10TPpContext11TokenStream8getTokenERNS_17TParseContextBaseEPNS_8TPpTokenE
  LINKER:--wrap=_ZN7glslang10TPpContext20pushTokenStreamInputERNS0_11TokenStreamEb
  LINKER:--wrap=_ZN7glslang14TPoolAllocator8allocateEm)
target_link_libraries(farfield
  PUBLIC fmt::fmt glm::glm
  PRIVATE farfield_glad glfw PkgConfig::system_libraries Threads::Threads
          glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
          spirv-cross-glsl spirv-cross-core tinyexr::tinyexr
          tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json CLI11::CLI11)

# Apart from the library, so that probes carry none of it. Its time goes on waiting for the renderer.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
add_library(farfield_viewer STATIC ${viewer_sources})
target_compile_options(farfield_viewer PRIVATE -O0)
target_link_libraries(farfield_viewer PUBLIC farfield PRIVATE PkgConfig::imgui glfw nlohmann_json::nlohmann_json)

add_executable(farfield_cli ${cli_sources})
add_executable(Farfield::cli ALIAS farfield_cli)
set_target_properties(farfield_cli PROPERTIES OUTPUT_NAME farfield)
target_compile_definitions(farfield_cli PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(farfield_cli PRIVATE farfield_viewer CLI11::CLI11 nlohmann_json::nlohmann_json)

include(golden/add_probe.cmake)

farfield_unite_folders(farfield)
farfield_unite_folders(farfield_viewer)
farfield_unite_folders(farfield_cli)
