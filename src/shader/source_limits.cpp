#include "shader/source_limits.hpp"

#include <algorithm>

namespace farfield {
namespace {

/// glslang's check of the calls takes the square of this.
constexpr int kMaxFunctions = 4096;
/// glslang visits each of them whenever the struct is used.
constexpr std::size_t kMaxStructMembers = 4096;

SourceLocation placeOf(const SourceFiles& files, const glsl::Token& token) {
  return files.locate(token.file, token.line);
}

/// An open bracket. An expression's length is its own tokens and the longest one in its brackets.
struct Bracket {
  /// Its commas part arguments or elements. Elsewhere a comma may be an operator.
  bool isList = false;
  std::size_t ownTokens = 0;
  std::size_t longestInner = 0;
  std::size_t longest = 0;

  void endExpression() { ownTokens = longestInner = 0; }
};

bool opensList(const glsl::Token& bracket, const glsl::Token& before, const Bracket& outer) {
  static const std::set<std::string> kStatements{"if",     "else",   "for", "while",
                                                 "switch", "return", "do",  "case"};
  if (bracket == "{") return before.text.ends_with('=') || outer.isList;
  return bracket == "(" &&
         (before == "]" || (before.isWord() && !kStatements.contains(before.text)));
}

void checkExpressions(const SourceFiles& files, std::span<const glsl::Token> tokens) {
  std::vector<Bracket> open(1);
  const glsl::Token* before = tokens.data();
  for (const glsl::Token& token : tokens) {
    if (token == ";" || (token == "," && open.back().isList)) {
      open.back().endExpression();
    } else if (nesting(token) < 0 && open.size() > 1) {
      const Bracket closed = open.back();
      open.pop_back();
      open.back().longestInner = std::max(open.back().longestInner, closed.longest);
      if (token == "}" && !closed.isList) open.back().endExpression();
    } else {
      ++open.back().ownTokens;
    }
    Bracket& current = open.back();
    current.longest = std::max(current.longest, current.ownTokens + current.longestInner);
    if (current.longest > kMaxExpressionTokens) {
      failAt(placeOf(files, token), "an expression may have at most {} tokens",
             kMaxExpressionTokens);
    }
    if (nesting(token) > 0) open.push_back({.isList = opensList(token, *before, current)});
    before = &token;
  }
}

/// Counts each struct's members, with those of the structs in it.
class StructSizes {
 public:
  void add(const SourceFiles& files, std::span<const glsl::Token> tokens) {
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
      if (tokens[at] != "struct" || tokens[at + 2] != "{") continue;
      const glsl::Token& name = tokens[at + 1];
      std::size_t total = 0;
      std::size_t each = 1;
      for (at += 3; at < tokens.size() && tokens[at] != "}"; ++at) {
        const auto inner = members_.find(tokens[at].text);
        if (inner != members_.end()) each = std::max(each, 1 + inner->second);
        if (tokens[at] == "," || tokens[at] == ";") total += each;
        if (tokens[at] == ";") each = 1;
      }
      if (total > kMaxStructMembers) {
        failAt(placeOf(files, name), "'{}' and the structs in it have more than {} members",
               name.text, kMaxStructMembers);
      }
      members_[name.text] = std::max(members_[name.text], total);
    }
  }

 private:
  std::map<std::string, std::size_t> members_;
};

}  // namespace

void checkSourceLimits(const SourceFiles& files, std::span<const glsl::Declaration> declarations) {
  StructSizes structs;
  int functions = 0;
  for (const glsl::Declaration& each : declarations) {
    checkExpressions(files, each.tokens);
    structs.add(files, each.tokens);
    if (each.isFunction() && ++functions > kMaxFunctions) {
      failAt(placeOf(files, each.tokens[0]),
             "a shader may have at most {} functions, with the library's", kMaxFunctions);
    }
  }
}

}  // namespace farfield
