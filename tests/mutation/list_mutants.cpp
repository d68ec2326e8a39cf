// Prints every single change to the given shaders, shuffled by a seed, as lines of
// FILE <tab> LINE <tab> CHANGE <tab> THE CHANGED LINE.
// usage: list_mutants SEED FILE...
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <regex>
#include <sstream>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"

namespace farfield {
namespace {

/// A comparison is negated: on floats, swapping < for <= would nearly always change nothing.
const std::map<std::string, std::string> kSwaps = {
    {"+", "-"},   {"-", "+"},   {"*", "/"},   {"/", "*"},   {"%", "/"},
    {"+=", "-="}, {"-=", "+="}, {"*=", "/="}, {"/=", "*="}, {"&", "|"},
    {"|", "&"},   {"^", "|"},   {"&=", "|="}, {"|=", "&="}, {"^=", "|="},
    {"<<", ">>"}, {">>", "<<"}, {"&&", "||"}, {"||", "&&"}, {"<", ">="},
    {"<=", ">"},  {">", "<="},  {">=", "<"},  {"==", "!="}, {"!=", "=="}};

/// What is not computation comes first, so that it is passed over whole: comments, directives but
/// #define, layout qualifiers, and an array's size where it is declared.
const std::regex kToken(
    R"(//.*|/\*.*|#\s*(?!\s|define).*|layout\s*\([^)]*\)|(?!return|else)\w+ \w+\[\d+\])"
    R"(|[A-Za-z_]\w*|0[xX][\da-fA-F]+|\.?\d[\d.]*([eE][-+]?\d+)?)"
    R"(|\+\+|--|&&|\|\||\^\^|(<<|>>|[-+*/%&|^<>=!])=?)");

/// Empty if `token` is not one to change.
std::string changed(const std::string& token) {
  if (kSwaps.contains(token)) return kSwaps.at(token);
  if (token[0] != '.' && std::isdigit(token[0]) == 0) return {};
  if (token.find_first_of("xX") != std::string::npos) {
    const auto bits = std::stoull(token, nullptr, 16);
    return fmt::format("{:#x}", bits ^ std::bit_floor(bits | 1));
  }
  if (token.find_first_of(".eE") == std::string::npos)
    return std::to_string(std::stoull(token) + 1);
  const double value = std::stod(token);
  return fmt::format("{:#}", static_cast<float>(value == 0 ? 0.5 : value * 0.75));
}

/// A mutant's place in the order depends on its own text alone, so a seed keeps choosing the same
/// mutants while other lines come and go.
using Mutants = std::multimap<Hash, std::string>;

void addMutants(const std::string& file, Hash seed, Mutants& mutants) {
  std::istringstream lines(readText(file));
  std::map<std::string, int> repeats;
  bool inComment = false;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::ranges::replace(line, '\t', ' ');
    line.erase(0, line.find_first_not_of(' '));
    std::smatch token;
    for (std::size_t start = 0; start < line.size();) {
      if (inComment) {
        start = line.find("*/", start);
        if (start == std::string::npos) break;
        inComment = false;
        start += 2;
      }
      if (!std::regex_search(line.cbegin() + static_cast<long>(start), line.cend(), token, kToken))
        break;
      const std::size_t at = start + token.position();
      inComment = token.str().starts_with("/*");
      start = at + (inComment ? 2 : token.length());
      const std::string replacement = changed(token.str());
      if (replacement.empty()) continue;
      const std::string text = line.substr(0, at) + replacement + line.substr(start);
      mutants.emplace(
          seed.then(file).then(text).then(std::to_string(repeats[text]++)),
          fmt::format("{}\t{}\t{} to {}\t{}", file, number, token.str(), replacement, text));
    }
  }
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) try {
  if (argc < 2) farfield::fail("usage: list_mutants SEED FILE...");
  farfield::Mutants mutants;
  for (const char* file : std::span(argv + 2, argv + argc)) {
    farfield::addMutants(file, farfield::hashOf(argv[1]), mutants);
  }
  for (const auto& [order, line] : mutants) fmt::print("{}\n", line);
  return farfield::kExitSuccess;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return farfield::kExitError;
}
