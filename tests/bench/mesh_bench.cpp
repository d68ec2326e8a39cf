#include <benchmark/benchmark.h>

#include "mesh/distance_volume.hpp"
#include "mesh/shapes.hpp"

namespace farfield::mesh {
namespace {

/// A sphere of n segments has about n² triangles.
void bakeSphere(benchmark::State& state) {
  const Primitive ball = sphere(static_cast<int>(state.range(0)));
  const BakeOptions options{.voxels = static_cast<std::size_t>(state.range(1))};
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(bakeDistanceVolume(ball, options));
  state.counters["triangles"] = static_cast<double>(ball.elementCount());
}
BENCHMARK(bakeSphere)
    ->ArgsProduct({{160, 1000}, {1 << 15, 1 << 18, 1 << 21}})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

void poseTenThousandCopies(benchmark::State& state) {
  Model model = modelOf(cube());
  model.nodes[0].copies = std::vector<Transform>(10'000);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(poseModel(model));
}
BENCHMARK(poseTenThousandCopies)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace farfield::mesh
