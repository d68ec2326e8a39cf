#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace farfield::glsl {

/// A few lines of macros, or of constants made of constants, can ask for any amount of work, and
/// glslang has no limits of its own. While one of these lives, it limits glslang on this thread.
class Allowance {
 public:
  struct Excess {
    std::string cause;
    int file = 0;
    int line = 0;
  };

  Allowance();
  ~Allowance();
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;

  /// Once there is one, every macro expands to nothing, and the preprocessor's output is void.
  const std::optional<Excess>& macroExcess() const { return macroExcess_; }

  /// Whether macros may give this many more tokens.
  bool spendOnMacro(std::size_t tokens);
  /// The first place given is kept.
  void placeExcess(int file, int line);
  /// Throws when too much has been asked for.
  void spendMemory(std::size_t bytes);

 private:
  const char* stackStart_;
  std::size_t macroTokens_ = 0;
  std::size_t memory_ = 0;
  std::optional<Excess> macroExcess_;
};

}  // namespace farfield::glsl
