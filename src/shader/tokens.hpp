#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Just enough of GLSL's syntax to list a file's declarations. glslang does the real parsing.
namespace farfield::glsl {

/// A word, number, operator, or whole preprocessor directive.
struct Token {
  std::string text;
  int file = 0;
  int line = 0;

  bool isWord() const;
  bool isDirective() const { return text.starts_with('#'); }
  bool operator==(std::string_view other) const { return text == other; }
};

/// Skips comments and obeys `#line NUMBER "FILE-INDEX"`.
std::vector<Token> tokenize(std::string_view text);

/// Something at file scope: a function, a prototype, a struct, variables or a directive.
struct Declaration {
  std::vector<Token> tokens;

  int file() const { return tokens.front().file; }
  /// True of a prototype too.
  bool isFunction() const;
  bool isPrototype() const { return isFunction() && tokens.back() == ";"; }
  /// The indices of the tokens that name what it declares.
  std::vector<std::size_t> names() const;
  /// Whether a word such as `uniform` or `struct` comes outside brackets and initialisers.
  bool has(std::string_view keyword) const;
  /// A function's return type: "float" or "vec2[3]".
  std::string returnType() const;
  /// A function's parameters without names, `const` or `in`: "vec3", "inout Surface".
  std::vector<std::string> parameterTypes() const;
  /// "float field(vec3, inout Surface)".
  std::string signature() const;
  /// What tells a function from others: its name and parameters, without directions or sizes.
  std::string overload() const;

  /// Adds tokens that errors place on the last line.
  void append(std::string_view text);
};

std::vector<Declaration> splitDeclarations(std::vector<Token> tokens);

/// Source text in which every token keeps its file and line.
std::string join(std::span<const Declaration> declarations);

/// Spells a signature as `Declaration::signature` does.
std::string canonicalSignature(std::string_view signature);

/// How a token changes the depth of brackets of any kind: 1, -1 or 0.
int nesting(const Token& token);

}  // namespace farfield::glsl
