#pragma once

#include <unordered_map>

#include "shader/lower_rewriter.hpp"

namespace farfield::ir {

/// The opposite of a known-bits analysis. An integer's bit is free if it follows a bit in the
/// size of a float, of which a driver can know nothing once the shield has been over the code.
class FreeBits {
 public:
  /// To be called for each instruction in order.
  void follow(const Instruction& instruction, const Rewriter& code);
  /// If so, no driver can find the integer to be a constant.
  bool hasAny(Id value) const { return of(value).free != 0; }

 private:
  struct Bits {
    Word free = 0;
    /// Those that may be other than zero.
    Word possible = ~Word{0};
  };

  Bits of(Id value) const;

  std::unordered_map<Id, Bits> values_;
};

}  // namespace farfield::ir
