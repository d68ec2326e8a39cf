#pragma once

#include <string>
#include <vector>

#include "shader/source_files.hpp"
#include "shader/tokens.hpp"

namespace farfield {

/// GLSL has one file scope, but a plugin's names must hide the library's. This renames those of
/// its own that clash with the library's or with newer keywords, and keeps within its reach the
/// library's overloads that it does not replace.
std::vector<glsl::Declaration> giveOwnScope(const SourceFiles& files,
                                            std::vector<glsl::Declaration> declarations);

/// Undoes the renaming in a name, signature or message.
std::string withOriginalNames(std::string text);

}  // namespace farfield
