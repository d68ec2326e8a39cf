#pragma once

#include <gmock/gmock.h>

#include <ostream>

#include "golden/match.hpp"

namespace farfield {

inline void PrintTo(const Image& image, std::ostream* stream) {
  *stream << "an image of " << image.size().width << "x" << image.size().height;
}

class GoldenMatcher {
 public:
  using is_gtest_matcher = void;

  GoldenMatcher(std::filesystem::path file, Allowances allow)
      : file_(std::move(file)), allow_(allow) {}

  bool MatchAndExplain(const Image& image, std::ostream* stream) const {
    const auto out = std::filesystem::path(testing::TempDir()) / "farfield-mismatches";
    const GoldenMatch match = matchGolden(image, file_, out, allow_);
    if (stream) *stream << match.explanation;
    return match.passed;
  }
  void DescribeTo(std::ostream* stream) const { *stream << "has the pixels of " << file_; }
  void DescribeNegationTo(std::ostream* stream) const { *stream << "differs from " << file_; }

 private:
  std::filesystem::path file_;
  Allowances allow_;
};

/// For GoogleTest: `EXPECT_THAT(image, matchesGolden("tests/golden/logo.png"))`.
inline GoldenMatcher matchesGolden(std::filesystem::path file, Allowances allow = {}) {
  return {std::move(file), allow};
}

}  // namespace farfield
