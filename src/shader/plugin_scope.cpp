#include "shader/plugin_scope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace farfield {
namespace {

using glsl::Declaration;
using glsl::Token;

constexpr std::string_view kSuffix = "_OwnName";

/// Older dialects leave these free. As a qualifier, each would be followed by another word.
void renameNewerKeywords(std::vector<Token>& tokens) {
  static const std::set<std::string> kKeywords{
      "active", "buffer",   "centroid", "coherent", "common",    "filter",     "flat",
      "half",   "input",    "output",   "patch",    "partition", "readonly",   "precise",
      "sample", "resource", "restrict", "shared",   "smooth",    "subroutine", "writeonly"};
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (kKeywords.contains(tokens[at].text) && !tokens[at + 1].isWord()) tokens[at].text += kSuffix;
  }
}

/// Calls a library function under the name that the plugin's overloads of it now have.
Declaration forwarderTo(const Declaration& function) {
  const Token& name = function.tokens[function.names()[0]];
  std::vector<std::string> parameters = function.parameterTypes();
  std::vector<std::string> arguments;
  for (std::string& parameter : parameters) {
    arguments.push_back(fmt::format("argument{}", arguments.size()));
    parameter = fmt::format("{} {}", parameter, arguments.back());
  }
  const std::string type = function.returnType();
  Declaration forwarder{glsl::tokenize(fmt::format(
      "{0} {1}{2}({3}) {{ {4} {1}({5}); }}", type, name.text, kSuffix, fmt::join(parameters, ", "),
      type == "void" ? "" : "return", fmt::join(arguments, ", ")))};
  for (Token& token : forwarder.tokens) token = {token.text, name.file, name.line};
  return forwarder;
}

class Scope {
 public:
  Scope(const SourceFiles& files, const std::vector<Declaration>& declarations) : files_(files) {
    for (const Declaration& each : declarations) {
      if (isOwn(each)) {
        if (each.isFunction()) overloads_.insert(each.overload());
        continue;
      }
      for (const std::size_t name : each.names()) libraryNames_.insert(each.tokens[name].text);
    }
  }

  void add(Declaration declaration) {
    if (isOwn(declaration) && !declaration.isFunction() && dropRedeclarations(declaration)) return;
    const std::vector<std::size_t> names = declaration.names();
    const std::string first = names.empty() ? "" : declaration.tokens[names[0]].text;
    const bool isFunction = declaration.isFunction();
    if (isOwn(declaration)) {
      if (isFunction && libraryNames_.contains(first)) overloaded_.insert(first);
      if (isFunction) addForwarders(first);
      rename(declaration, names);
      renameNewerKeywords(declaration.tokens);
      result_.push_back(std::move(declaration));
      return;
    }
    if (isFunction) unforwarded_[first].push_back(result_.size());
    if (!isFunction && !declaration.has("const")) {
      for (const std::size_t name : names) {
        libraryVariables_[declaration.tokens[name].text] = declaration.tokens[names[0] - 1].text;
      }
    }
    result_.push_back(std::move(declaration));
    if (isFunction) addForwarders(first);
  }

  std::vector<Declaration> finish() { return std::move(result_); }

 private:
  bool isOwn(const Declaration& declaration) const { return files_[declaration.file()].isOwn; }

  /// `uniform float time;` only asks for the library's `time`. True if nothing else is declared.
  bool dropRedeclarations(Declaration& declaration) const {
    std::vector<std::size_t> names = declaration.names();
    if (names.empty() || !declaration.has("uniform")) return false;
    std::vector<Token>& tokens = declaration.tokens;
    const std::string type = tokens[names[0] - 1].text;
    std::ranges::reverse(names);
    for (const std::size_t name : names) {
      const auto at = tokens.begin() + static_cast<std::ptrdiff_t>(name);
      const auto variable = libraryVariables_.find(at->text);
      if (variable == libraryVariables_.end() || variable->second != type) continue;
      if (at[1] == ",") {
        tokens.erase(at, at + 2);
      } else if (at[1] == ";") {
        if (at[-1] != ",") return true;
        tokens.erase(at - 1, at + 1);
      }
    }
    return false;
  }

  void addForwarders(const std::string& name) {
    if (!overloaded_.contains(name)) return;
    for (const std::size_t index : std::exchange(unforwarded_[name], {})) {
      if (overloads_.insert(result_[index].overload()).second) {
        result_.push_back(forwarderTo(result_[index]));
      }
    }
  }

  /// A name hides the library's from its declaration on, but not in its own initialiser.
  void rename(Declaration& declaration, const std::vector<std::size_t>& names) {
    std::vector<Token>& tokens = declaration.tokens;
    const bool isFunction = declaration.isFunction();
    auto nextName = names.begin();
    std::string declared;
    bool inStruct = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      std::string& text = tokens[at].text;
      if (text == "struct" || text == "}") inStruct = text == "struct";
      if (nextName != names.end() && at == *nextName) {
        ++nextName;
        hidden_.insert(declared);
        if (!libraryNames_.contains(text)) continue;
        declared = text;
        if (isFunction) hidden_.insert(declared);
        text += kSuffix;
      } else if (hidden_.contains(text) && !isMember(tokens, at, inStruct)) {
        text += kSuffix;
      }
    }
    hidden_.insert(declared);
  }

  static bool isMember(const std::vector<Token>& tokens, std::size_t at, bool inStruct) {
    if (at == 0 || at + 1 == tokens.size()) return false;
    const Token& before = tokens[at - 1];
    const Token& after = tokens[at + 1];
    return before == "." || (inStruct && (after == ";" || after == "," ||
                                          (after == "[" && before != ";" && before != "{")));
  }

  const SourceFiles& files_;
  std::vector<Declaration> result_;
  std::set<std::string> libraryNames_{"main"};
  /// The types of the library's variables, by name.
  std::map<std::string, std::string> libraryVariables_;
  /// Library functions' places in `result_`, by name.
  std::map<std::string, std::vector<std::size_t>> unforwarded_;
  /// The library's names that the plugin has taken so far, and those it took for functions.
  std::set<std::string> hidden_, overloaded_;
  /// The plugin's own and the forwarders.
  std::set<std::string> overloads_;
};

}  // namespace

std::vector<Declaration> giveOwnScope(const SourceFiles& files,
                                      std::vector<Declaration> declarations) {
  Scope scope(files, declarations);
  for (Declaration& declaration : declarations) scope.add(std::move(declaration));
  return scope.finish();
}

std::string withOriginalNames(std::string text) {
  for (std::size_t at = 0; (at = text.find(kSuffix, at)) != std::string::npos;) {
    text.erase(at, kSuffix.size());
  }
  return text;
}

}  // namespace farfield
