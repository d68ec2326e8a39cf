# `cmake --install`, the package that find_package reads, and the .deb.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Farfield)
set(data_dir ${CMAKE_INSTALL_DATADIR}/farfield)

# The program finds the library relative to itself, so the prefix can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE library_from_program)
set_target_properties(farfield_cli PROPERTIES
  EXPORT_NAME cli INSTALL_RPATH "$ORIGIN/${library_from_program}")

install(TARGETS farfield farfield_cli EXPORT Farfield
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/farfield)
# Leaves out what is not in the library, or needs headers that only Farfield's own build has.
install(DIRECTORY src/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/farfield
        FILES_MATCHING PATTERN *.hpp
        REGEX "/src/(cli|viewer|golden/page|mesh/gltf|gl/context\\.hpp)$" EXCLUDE)

install(EXPORT Farfield NAMESPACE Farfield:: FILE FarfieldTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(FarfieldConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES src/FarfieldConfig.cmake src/golden/add_probe.cmake
              ${PROJECT_BINARY_DIR}/FarfieldConfigVersion.cmake
        DESTINATION ${package_dir})

# Laid out as in the checkout, so that the docs' paths and links hold.
install(FILES README.md CHANGELOG.md DESTINATION ${data_dir})
install(DIRECTORY docs shaders DESTINATION ${data_dir} REGEX "/docs/examples/(build|golden)$" EXCLUDE)
install(DIRECTORY probes/scenes DESTINATION ${data_dir}/probes)
file(GLOB scenes CONFIGURE_DEPENDS probes/scenes/[!.]*.[Tt][Oo][Mm][Ll])
foreach(scene IN LISTS scenes)
  cmake_path(GET scene STEM LAST_ONLY name)
  install(DIRECTORY golden DESTINATION ${data_dir} FILES_MATCHING PATTERN "${name}.*")
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Farfield maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Renders fractals, terrain and glTF meshes, and gates changes on golden images.
Has the farfield command, example scenes, and the C++ library with its headers.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What dpkg-shlibdeps cannot see: the drivers, which are opened at run time, and our headers' needs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libegl-mesa0, libgl1, libglx-mesa0, libgl1-mesa-dri, libfmt-dev, libglm-dev, spirv-headers")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, ffmpeg, g++, git, libgmock-dev")
include(CPack)
