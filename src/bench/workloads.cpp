#include "bench/workloads.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <cmath>

#include "scene/poser.hpp"

namespace farfield::bench {
namespace {

struct Flight {
  glm::dvec3 from;
  glm::dvec3 to;
  glm::dvec3 lookAt{0};
};

struct Fractal {
  std::string name;
  std::string parameter;
  double still = 0;
  Number morph;
  Flight outside;
  Flight inside;
};

Number sweep(double first, double last) { return Curve{.keys = {{0, first}, {1, last}}}; }

Scene stageFor(const Flight& flight) {
  const auto along = [&](int axis) { return sweep(flight.from[axis], flight.to[axis]); };
  return {
      .camera = {.position = {along(0), along(1), along(2)}, .lookAt = flight.lookAt, .near = 0.01},
      .sun = {.direction = {0.5, 0.7, 0.5}},
      .sky = {"plain", {{"color", {kSkyColor.r, kSkyColor.g, kSkyColor.b}}}}};
}

Workload workloadOf(const Fractal& fractal, bool inside, bool morphing) {
  Workload workload{.name = fmt::format("{}_{}_{}", fractal.name, inside ? "inside" : "outside",
                                        morphing ? "morphing" : "still"),
                    .scene = stageFor(inside ? fractal.inside : fractal.outside)};
  const Argument argument = morphing ? Argument(fractal.morph.curve()) : Argument(fractal.still);
  workload.scene.nodes = {{.field = {fractal.name, {{fractal.parameter, argument}}}}};
  const std::string value = morphing ? "shot.morph" : fmt::format("{}", fractal.still);
  workload.subject = {
      .glsl = fmt::format("#define uniform\n#include \"fields/{}.glsl\"\n"
                          "void setUp() {{ {} = {}({}); }}\n",
                          fractal.name, fractal.parameter,
                          fractal.parameter == "iterations" ? "int" : "float", value),
      .morph = fractal.morph};
  return workload;
}

/// However many they are, the balls fill the same share of the same slab.
Workload crowdOf(int count) {
  const glm::dvec3 halfSize(2, 0.5, 2);
  // Multiples of these are spread evenly through the unit cube.
  const glm::dvec3 stride(0.8191725134, 0.6710436067, 0.5497004779);
  const double radius = 1.1 / std::cbrt(count);
  Workload workload{.name = fmt::format("blend_{}", count),
                    .scene = stageFor({{-1, 2.5, 4}, {1, 2.5, 4}}),
                    .subject = Subject{}};
  for (int index = 0; index < count; ++index) {
    const glm::dvec3 center = (2.0 * glm::fract(stride * (index + 0.5)) - 1.0) * halfSize;
    workload.scene.nodes.push_back(
        {.position = center, .field = {"sphere", {{"radius", radius}}}, .blend = radius});
  }
  // A smooth join's shape depends on its order, so the baseline takes the engine's.
  const PosedScene posed = Poser().pose(workload.scene, 0);
  const glm::vec3 eye = workload.scene.camera.position.at(0);
  for (const Record& record : posed.records.all()) {
    if (record.type != Record::Type::Field) continue;
    workload.subject->balls.emplace_back(eye - glm::transpose(record.boxFromSpace)[3], radius);
  }
  workload.subject->glsl = fmt::format(R"(
    void setUp() {{}}
    void material(inout Surface surface) {{}}
    Box bounds() {{ return Box(-vec3(2.5, 1.0, 2.5), vec3(2.5, 1.0, 2.5)); }}
    float field(vec3 p) {{
      float sum = 1e30;
      for (int i = 0; i < {}; ++i) {{
        sum = smoothMin(sum, distance(p, balls[i].xyz) - balls[i].w, {});
      }}
      return sum;
    }})",
                                       count, radius);
  return workload;
}

/// The same, with two in three balls replaced by boxes and tori. It has no baseline.
Workload mixedCrowdOf(int count) {
  Workload workload{.name = fmt::format("mixed_{}", count), .scene = crowdOf(count).scene};
  for (int index = 0; Node & node : workload.scene.nodes) {
    const double radius = node.blend.at(0);
    const ShaderUse fields[] = {node.field,
                                {"box", {{"size", 1.5 * radius}}},
                                {"torus", {{"radius", radius}, {"tube", 0.4 * radius}}}};
    node.field = fields[index++ % 3];
  }
  return workload;
}

}  // namespace

std::vector<Workload> standardWorkloads() {
  const Flight around{{0.8, 1, 2.2}, {1.8, 1, 1.5}};
  const Flight further{{1.2, 1.4, 2.8}, {2.3, 1.4, 2}};
  const Flight above{{0, 2.5, 3}, {1, 2.5, 3}};
  const Flight amongLobes{{0.5, 0.6, 0.9}, {0.7, 0.6, 0.75}, {0, 0.5, 0}};
  const Flight intoEdge{{1.1, 0.15, 1.15}, {1, 0.2, 1.1}, {0.8, 0.36, 0.86}};
  const Flight inHall{{0.2, -0.2, 0.27}, {0, -0.1, 0.2}, {-0.4, 0.05, -0.7}};
  const Flight downAisle{{-0.15, 0.55, 1.25}, {0.1, 0.5, 0.9}, {-1.3, 0.38, -0.45}};
  const Curve deepening{.keys = {{0, 4}, {0.3, 5}, {0.7, 6}}, .interpolation = Interpolation::Step};
  const Fractal fractals[] = {{"mandelbulb", "power", 8, sweep(6.3, 8.9), around, amongLobes},
                              {"mandelbox", "scale", 2.2, sweep(2, 2.6), further, intoEdge},
                              {"menger", "iterations", 5, deepening, further, inHall},
                              {"kleinian", "inversion", 1.15, sweep(1.1, 1.2), above, downAisle}};
  std::vector<Workload> workloads;
  for (const Fractal& fractal : fractals) {
    for (const bool inside : {false, true}) {
      for (const bool morphing : {false, true}) {
        workloads.push_back(workloadOf(fractal, inside, morphing));
      }
    }
  }
  workloads.push_back(crowdOf(100));
  workloads.push_back(crowdOf(1000));
  workloads.push_back(mixedCrowdOf(100));
  workloads.push_back(mixedCrowdOf(1000));
  return workloads;
}

}  // namespace farfield::bench
