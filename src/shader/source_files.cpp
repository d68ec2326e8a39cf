#include "shader/source_files.hpp"

#include <algorithm>
#include <filesystem>

#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/names.hpp"
#include "shader/source_limits.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;
using Origin = SourceFiles::Origin;

constexpr std::size_t kMaxShaderBytes = std::size_t{1} << 20;
constexpr std::string_view kLibraryFolder = "shaders/";

bool isOnDisk(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::pair<Origin, std::string> identityOf(const SourceFiles::File& file) {
  if (file.origin != Origin::Disk) return {file.origin, file.name};
  std::error_code ignored;
  return {file.origin, fs::weakly_canonical(file.name, ignored).string()};
}

std::string read(const std::string& path, bool embedded) {
  if (!embedded) return readText(path);
  const auto text = embeddedFile(path);
  if (!text) failAt({path}, "there is no such built-in shader");
  return std::string(*text);
}

std::vector<std::string> libraryFiles() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path.starts_with(kLibraryFolder) && file.path.ends_with(".glsl")) {
      names.emplace_back(file.path.substr(kLibraryFolder.size()));
    }
  }
  return names;
}

/// The word after "#keyword", if the token is such a directive.
std::optional<std::string> argumentOf(const glsl::Token& token, std::string_view keyword) {
  if (!token.isDirective()) return std::nullopt;
  const std::vector<glsl::Token> words = glsl::tokenize(std::string_view(token.text).substr(1));
  if (words.size() < 2 || words[0] != keyword) return std::nullopt;
  return words[1].text;
}

/// A word that follows a type is being declared.
bool isDeclared(const std::vector<glsl::Token>& tokens, std::size_t at) {
  if (at == 0) return false;
  const glsl::Token& before = tokens[at - 1];
  return before.isWord() && before != "return" && before != "else" && before != "case";
}

void checkCondition(const glsl::Token& token, const std::string& file) {
  if (!argumentOf(token, "if") && !argumentOf(token, "elif")) return;
  // Runs of operators make one token here, so characters are counted.
  if (token.text.size() > kMaxExpressionTokens) {
    failAt({file, token.line}, "a condition may have at most {} characters", kMaxExpressionTokens);
  }
}

void commentOut(std::string& text, int line) {
  std::size_t start = 0;
  for (int i = 1; i < line && start < text.size(); ++i) start = text.find('\n', start) + 1;
  const std::size_t hash = text.find('#', start);
  if (hash != std::string::npos) text.insert(hash, "//");
}

}  // namespace

bool Dependency::isCurrent() const {
  if (hash == Hash{}) return !isOnDisk(path);
  try {
    return hashOf(read(path, embedded)) == hash;
  } catch (const Error&) {
    return false;
  }
}

int SourceFiles::open(File file) {
  if (file.origin != Origin::Generated) {
    const bool embedded = file.origin == Origin::Embedded;
    file.text = read(file.name, embedded);
    dependencies_.push_back({file.name, embedded, hashOf(file.text)});
  }
  if (file.origin == Origin::Disk && file.text.size() > kMaxShaderBytes) {
    failAt({file.name}, "the shader has {} bytes; the limit is {}", file.text.size(),
           kMaxShaderBytes);
  }
  opened_.insert(identityOf(file));
  files_.push_back(std::move(file));
  return size() - 1;
}

SourceFiles::File SourceFiles::resolve(const std::string& name, const File& includer) {
  if (includer.origin == Origin::Disk) {
    std::string relative = name;
    std::ranges::replace(relative, '\\', '/');
    const fs::path beside = fs::path(includer.name).parent_path() / relative;
    if (isOnDisk(beside)) return {beside.string(), Origin::Disk, true};
    dependencies_.push_back({beside.string()});
  }
  if (const auto found = generated_.find(name); found != generated_.end()) {
    return {name, Origin::Generated, false, found->second};
  }
  std::string path = std::string(kLibraryFolder) + name;
  if (!embeddedFile(path)) fail("cannot find \"{}\"{}", name, didYouMean(name, libraryFiles()));
  return {std::move(path), Origin::Embedded};
}

std::optional<int> SourceFiles::include(const std::string& name, int includer) {
  File file = resolve(name, (*this)[includer]);
  if (opened_.contains(identityOf(file))) return std::nullopt;
  return open(std::move(file));
}

std::string SourceFiles::enter(int index) {
  const File& file = (*this)[index];
  std::string text = file.text;
  std::string hidden;
  const std::vector<glsl::Token> tokens = glsl::tokenize(text);
  if (!tokens.empty() && argumentOf(tokens[0], "version")) commentOut(text, tokens[0].line);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    checkCondition(tokens[at], file.name);
    std::optional<std::string> name = argumentOf(tokens[at], "define");
    if (!file.isOwn) {
      if (name) libraryMacros_.insert(*name);
      continue;
    }
    if (isDeclared(tokens, at) && tokens[at].isWord()) name = tokens[at].text;
    if (name && libraryMacros_.erase(*name) > 0) hidden += fmt::format("#undef {}\n", *name);
  }
  return fmt::format("{}#line 1\n{}\n", hidden, text);
}

SourceLocation SourceFiles::locate(int file, int line) const {
  // A shader's own #line can name any file.
  return {files_[std::clamp(file, 0, size() - 1)].name, line};
}

}  // namespace farfield
