#include "shader/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "core/error.hpp"

namespace farfield::glsl {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isOperator(char c) { return std::string_view("+-*/%<>=!&|^").find(c) != kNone; }
bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool startsComment(std::string_view text) {
  return text.starts_with("//") || text.starts_with("/*");
}

/// Follows lines that end in a backslash.
std::size_t lineLength(std::string_view text) {
  std::size_t end = text.find('\n');
  while (end != kNone && text[end - 1] == '\\') end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

std::size_t numberLength(std::string_view text) {
  const bool isHex = text.starts_with("0x") || text.starts_with("0X");
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    const bool afterExponent = !isHex && (text[end - 1] == 'e' || text[end - 1] == 'E');
    if (!isDigit(c) && !isLetter(c) && c != '.' && !(afterExponent && (c == '+' || c == '-')))
      break;
  }
  return end;
}

/// Of the token, comment or space that `text` starts with.
std::size_t pieceLength(std::string_view text) {
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text.starts_with("//")) return lineLength(text);
  if (text[0] == '#') {
    const std::string_view line = text.substr(0, lineLength(text));
    return std::min({line.find("/*"), line.find("//"), line.size()});
  }
  if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
    return numberLength(text);
  }
  const auto continues = [&](std::size_t at) {
    if (isLetter(text[0])) return isLetter(text[at]) || isDigit(text[at]);
    return isOperator(text[0]) && isOperator(text[at]) && !startsComment(text.substr(at));
  };
  std::size_t end = 1;
  while (end < text.size() && continues(end)) ++end;
  return end;
}

/// The index after the token at `at`, or after the whole bracket that it opens.
std::size_t skip(std::span<const Token> tokens, std::size_t at) {
  int depth = 0;
  do {
    depth += nesting(tokens[at++]);
  } while (depth > 0 && at < tokens.size());
  return at;
}

/// The index of the "(" before a function's parameters.
std::size_t parameterList(std::span<const Token> tokens) {
  for (std::size_t at = 0; at < tokens.size(); at = skip(tokens, at)) {
    if (tokens[at] == "=" || tokens[at] == "{") break;
    if (tokens[at] == "(" && at >= 2 && tokens[at - 1].isWord() && tokens[at - 1] != "layout") {
      return at;
    }
  }
  return kNone;
}

/// Spells "const inout vec3 p[2]" as "inout vec3[2]".
std::string spellType(std::span<const Token> tokens) {
  static const std::set<std::string> kIgnored{"const",    "in",        "precise",  "highp",
                                              "mediump",  "lowp",      "restrict", "coherent",
                                              "readonly", "writeonly", "volatile"};
  std::string direction;
  std::string type;
  int depth = 0;
  for (const Token& token : tokens) {
    depth += nesting(token);
    if (token == "out" || token == "inout") {
      direction = token.text + " ";
    } else if (!kIgnored.contains(token.text) && (type.empty() || depth > 0 || !token.isWord())) {
      type += token.text;
    }
  }
  return direction + type;
}

}  // namespace

bool Token::isWord() const { return isLetter(text[0]); }

int nesting(const Token& token) {
  const char c = token.text[0];
  return static_cast<int>(c == '(' || c == '[' || c == '{') -
         static_cast<int>(c == ')' || c == ']' || c == '}');
}

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  int file = 0;
  int line = 1;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, pieceLength(text));
    text.remove_prefix(piece.size());
    if (piece.starts_with("#line ")) {
      if (std::sscanf(std::string(piece).c_str(), "#line %9d \"%9d\"", &line, &file) > 0) --line;
    } else if (!isSpace(piece[0]) && !startsComment(piece)) {
      tokens.push_back({std::string(piece), file, line});
    }
    line += static_cast<int>(std::ranges::count(piece, '\n'));
  }
  return tokens;
}

bool Declaration::isFunction() const { return parameterList(tokens) != kNone; }

std::vector<std::size_t> Declaration::names() const {
  if (isFunction()) return {parameterList(tokens) - 1};
  std::vector<std::size_t> found;
  if (tokens.front() == "precision") return found;
  bool inInitialiser = false;
  for (std::size_t at = 1; at < tokens.size(); at = skip(tokens, at)) {
    if (tokens[at] == "=" || tokens[at] == ",") inInitialiser = tokens[at] == "=";
    if (inInitialiser || !tokens[at].isWord()) continue;
    std::size_t next = at + 1;
    while (next < tokens.size() && tokens[next] == "[") next = skip(tokens, next);
    if (next == tokens.size()) break;
    const Token& after = tokens[next];
    if (tokens[at - 1] == "struct" || after == "=" || after == "," || after == ";") {
      found.push_back(at);
    }
  }
  return found;
}

bool Declaration::has(std::string_view keyword) const {
  for (std::size_t at = 0; at < tokens.size() && tokens[at] != "="; at = skip(tokens, at)) {
    if (tokens[at] == keyword) return true;
  }
  return false;
}

std::string Declaration::returnType() const {
  return spellType(std::span(tokens).first(parameterList(tokens) - 1));
}

std::vector<std::string> Declaration::parameterTypes() const {
  std::vector<std::string> types;
  std::size_t start = parameterList(tokens) + 1;
  for (std::size_t at = start; at < tokens.size(); at = skip(tokens, at)) {
    if (tokens[at] != "," && tokens[at] != ")") continue;
    std::string type = spellType(std::span(tokens).subspan(start, at - start));
    if (!type.empty() && type != "void") types.push_back(std::move(type));
    if (tokens[at] == ")") break;
    start = at + 1;
  }
  return types;
}

std::string Declaration::signature() const {
  return fmt::format("{} {}({})", returnType(), tokens[names()[0]].text,
                     fmt::join(parameterTypes(), ", "));
}

std::string Declaration::overload() const {
  std::string key = tokens[names()[0]].text;
  for (const std::string& type : parameterTypes()) {
    const std::size_t start = type.find(' ') + 1;
    key += ' ';
    key += type.substr(start, std::min(type.find('['), type.size()) + 1 - start);
  }
  return key;
}

void Declaration::append(std::string_view text) {
  for (Token& token : tokenize(text)) {
    tokens.push_back({std::move(token.text), tokens.back().file, tokens.back().line});
  }
}

std::vector<Declaration> splitDeclarations(std::vector<Token> tokens) {
  std::vector<Declaration> declarations;
  Declaration current;
  int depth = 0;
  for (Token& each : tokens) {
    const Token& token = current.tokens.emplace_back(std::move(each));
    depth += nesting(token);
    if (depth > 0) continue;
    if (token == ";" && current.tokens.size() == 1) {
      current.tokens.clear();  // Drivers let one follow a function, though GLSL 4.50 does not.
    } else if (token == ";" || (token.isDirective() && current.tokens.size() == 1) ||
               (token == "}" && current.isFunction())) {
      declarations.push_back({std::move(current.tokens)});
      current.tokens.clear();
    }
  }
  if (!current.tokens.empty()) declarations.push_back(std::move(current));
  return declarations;
}

std::string join(std::span<const Declaration> declarations) {
  std::string text;
  const Token* previous = nullptr;
  for (const Declaration& declaration : declarations) {
    for (const Token& token : declaration.tokens) {
      if (!previous || previous->file != token.file || previous->line != token.line) {
        text += fmt::format("\n#line {} \"{}\"\n", token.line, token.file);
      }
      text += token.text;
      text += ' ';
      previous = token.isDirective() ? nullptr : &token;
    }
  }
  return text;
}

std::string canonicalSignature(std::string_view signature) {
  const Declaration declaration{tokenize(signature)};
  if (!declaration.isFunction()) fail("'{}' is not a function's signature", signature);
  return declaration.signature();
}

}  // namespace farfield::glsl
