#include "render/mesh/mesh_frame.hpp"

namespace farfield::raster {
namespace {

/// A work group of 8x8 for each job, in rows, as one dimension holds only 65,535.
gl::Invocations invocationsOf(JobRange jobs) {
  constexpr int kJobsInARow = 256;
  const auto count = static_cast<int>(jobs.end - jobs.first);
  return {8 * std::min(count, kJobsInARow), 8 * ((count + kJobsInARow - 1) / kJobsInARow)};
}

}  // namespace

ShaderSource MeshFrame::shader(std::string_view pass) const {
  const std::string features =
      fmt::format("const bool kAnyMaps = {}, kAnyTints = {}, kAnyStrokes = {};\n", anyMaps,
                  anyTints, anyStrokes);
  return {.file = FrameBuilder::fileOf(pass),
          .generated = {{"generated/MeshFeatures.glsl", features}}};
}

RasterRun::RasterRun(const MeshFrame& meshes, Group group, Stage stage, bool behindLayer)
    : source((group == Group::Opaque ? MeshFrame() : meshes).shader("mesh_raster")),
      block{meshes.jobsOf(group), behindLayer ? 1U : 0U},
      invocations(invocationsOf(block.jobs)) {
  source.generated["generated/Raster.glsl"] = fmt::format(
      "#define GROUP {}\n#define STAGE {}\n", static_cast<int>(group), static_cast<int>(stage));
}

}  // namespace farfield::raster
