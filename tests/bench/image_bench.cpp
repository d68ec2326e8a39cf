#include <benchmark/benchmark.h>

#include <filesystem>

#include "image/compare_files.hpp"
#include "image/png.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

/// Two 4K files that differ in every pixel. They are smooth, so decoding is at its cheapest and
/// comparing at its dearest.
struct TwoFiles {
  TwoFiles() {
    for (const int shift : {0, 1}) {
      Image image({3840, 2160});
      for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
          image.at(x, y) = {static_cast<std::uint8_t>(x / 16 + shift),
                            static_cast<std::uint8_t>(y / 9),
                            static_cast<std::uint8_t>(x * y >> 15)};
        }
      }
      writePng(shift == 0 ? first : second, image);
    }
  }

  test::ScratchFolder folder;
  std::filesystem::path first = folder / "a.png";
  std::filesystem::path second = folder / "b.png";
};

const TwoFiles& files() {
  static const TwoFiles made;
  return made;
}

void decodeTwo4kPngs(benchmark::State& state) {
  const TwoFiles& two = files();
  while (state.KeepRunning()) {
    const Image first = readPng(two.first);
    const Image second = readPng(two.second);
    benchmark::DoNotOptimize(first.at(0, 0) == second.at(0, 0));
  }
}
BENCHMARK(decodeTwo4kPngs)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();

void compareTwo4kPngs(benchmark::State& state) {
  const TwoFiles& two = files();
  while (state.KeepRunning()) benchmark::DoNotOptimize(comparePngFiles(two.first, two.second));
}
BENCHMARK(compareTwo4kPngs)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();

}  // namespace
}  // namespace farfield
