# Writes OUTPUT, which defines what core/embedded.hpp declares.

set(entries "")
list(SORT FILES)
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name "${ROOT}" "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()

set(fingerprint "${COMPILER_VERSIONS}")
foreach(file IN LISTS COMPILER_SOURCES)
  file(SHA1 "${file}" hash)
  string(SHA1 fingerprint "${fingerprint}${hash}")
endforeach()

file(WRITE "${OUTPUT}" "#include <vector>

#include \"core/embedded.hpp\"

std::span<const farfield::EmbeddedFile> farfield::embeddedFiles() {
  static const std::vector<EmbeddedFile> files{
${entries}  };
  return files;
}

std::string_view farfield::shaderCompilerFingerprint() { return \"${fingerprint}\"; }
")
