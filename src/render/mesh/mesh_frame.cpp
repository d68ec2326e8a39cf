#include "render/mesh/mesh_frame.hpp"

namespace farfield::raster {

gl::Invocations workGroups(std::uint32_t count) {
  constexpr std::uint32_t kInARow = 256;
  return {static_cast<int>(16 * std::min(count, kInARow)),
          static_cast<int>(4 * ((count + kInARow - 1) / kInARow))};
}

ShaderSource MeshFrame::shader(std::string_view pass) const {
  const std::string features =
      fmt::format("const bool kAnyMaps = {}, kAnyTints = {}, kAnyStrokes = {}, kAnyHoles = {};\n",
                  anyMaps, anyTints, anyStrokes, anyHoles);
  return {.file = FrameBuilder::fileOf(pass),
          .generated = {{"generated/MeshFeatures.glsl", features}}};
}

RasterRun::RasterRun(const MeshFrame& meshes, Group group, Stage stage, bool behindLayer)
    : source((group == Group::Opaque ? MeshFrame() : meshes).shader("mesh_raster")),
      block{meshes.jobsOf(group), behindLayer ? 1U : 0U},
      invocations(workGroups(block.jobs.end - block.jobs.first)) {
  source.generated["generated/Raster.glsl"] = fmt::format(
      "#define GROUP {}\n#define STAGE {}\n", static_cast<int>(group), static_cast<int>(stage));
}

}  // namespace farfield::raster
