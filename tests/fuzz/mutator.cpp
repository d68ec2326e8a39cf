// Changing bytes at random seldom leaves valid TOML, JSON or GLSL, so most inputs would end in
// the parser. Three changes in four are made to whole numbers, words, operators and lines instead.

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using Pieces = std::vector<std::string_view>;

constexpr std::string_view kWholeNumbers[] = {
    "0",   "1",   "2",     "3",     "4",       "7",          "31",         "32",        "33",
    "255", "256", "16384", "65536", "1000000", "2147483647", "2147483648", "4294967295"};
constexpr std::string_view kRealNumbers[] = {
    "0.0",  "0.5",    "1.0",   "1e-9",  "1e9",   "1e-30",   "1e30",   "1e-40",
    "3e38", "1e-300", "1e150", "1e200", "1e300", "1.7e308", "5e-324", "179.0"};

enum class Kind { Whole, Real, Word, Operator, Other };

bool isInWord(char c) { return std::isalnum(c & 0xff) != 0 || c == '_'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isOperator(char c) { return std::string_view("+-*/%<>=!&|^").find(c) != std::string::npos; }

Kind kindOf(std::string_view piece) {
  if (isDigit(piece[0])) return std::ranges::all_of(piece, isDigit) ? Kind::Whole : Kind::Real;
  if (isInWord(piece[0])) return Kind::Word;
  return isOperator(piece[0]) ? Kind::Operator : Kind::Other;
}

Pieces wordsOf(std::string_view text) {
  Pieces words;
  while (!text.empty()) {
    const auto continues = [first = text[0]](char c) {
      if (isInWord(first)) return isInWord(c) || (c == '.' && isDigit(first));
      return isOperator(first) && isOperator(c);
    };
    const std::size_t length =
        std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin();
    if (kindOf(text.substr(0, length)) != Kind::Other) words.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return words;
}

Pieces linesOf(std::string_view text) {
  Pieces lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  bool oneIn(unsigned count) { return random_() % count == 0; }

  /// Binary data, from the first zero byte on, is left as it is.
  std::string change(std::string_view input) {
    const std::string_view text = input.substr(0, input.find('\0'));
    const bool byLine = oneIn(4);
    const Pieces pieces = byLine ? linesOf(text) : wordsOf(text);
    if (pieces.empty()) return std::string(input);
    const std::string_view old = pick(pieces);
    return std::string(input).replace(old.data() - input.data(), old.size(),
                                      byLine ? otherLines(old, pieces) : otherWord(old, pieces));
  }

 private:
  std::string_view pick(std::span<const std::string_view> pieces) {
    return pieces[random_() % pieces.size()];
  }

  std::string otherLines(std::string_view old, const Pieces& lines) {
    return oneIn(2) ? "" : std::string(pick(lines)).append(old);
  }

  std::string otherWord(std::string_view old, Pieces words) {
    const Kind kind = kindOf(old);
    if ((kind == Kind::Whole || kind == Kind::Real) && !oneIn(4)) {
      const bool isWhole = kind == Kind::Whole && !oneIn(4);
      return std::string(oneIn(6) ? "-" : "")
          .append(isWhole ? pick(kWholeNumbers) : pick(kRealNumbers));
    }
    std::erase_if(words, [&](std::string_view word) { return kindOf(word) != kind; });
    return std::string(pick(words));
  }

  std::mt19937 random_;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  Mutator mutator(seed);
  if (mutator.oneIn(4)) return LLVMFuzzerMutate(data, size, room);
  char* const text = reinterpret_cast<char*>(data);
  return mutator.change({text, size}).copy(text, room);
}
