#include "image/compare_files.hpp"

#include <future>

#include "core/error.hpp"
#include "core/files.hpp"
#include "image/png.hpp"

namespace farfield {

namespace fs = std::filesystem;

Difference comparePngFiles(const fs::path& expected, const fs::path& actual,
                           const fs::path& marks) {
  std::error_code absent;
  if (fs::equivalent(marks, expected, absent) || fs::equivalent(marks, actual, absent)) {
    failAt({marks.string()}, "the difference image would replace one of the two compared");
  }
  const std::string expectedBytes = readFile(expected);
  const std::string actualBytes = readFile(actual);

  const auto compareAs = [&]<class Pixel>(Pixel) {
    auto decoding = std::async(std::launch::async, decodePng<Pixel>, std::string_view(actualBytes),
                               actual.string());
    const Grid<Pixel> before = decodePng<Pixel>(expectedBytes, expected.string());
    const Grid<Pixel> after = decoding.get();
    if (!marks.empty()) writePng(marks, differenceImage(before, after));
    return compare(before, after);
  };
  const bool deep = isDeepPng(expectedBytes) || isDeepPng(actualBytes);
  return deep ? compareAs(Rgba16{}) : compareAs(Rgba8{});
}

}  // namespace farfield
