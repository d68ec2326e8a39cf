#include "render/frame_builder.hpp"

#include "render/mesh/mesh_frame.hpp"

namespace farfield {

bool FrameBuilder::meshesCast() const { return meshes != nullptr && meshes->anyCasters; }

gl::ComputePass& FrameBuilder::add(std::string name, ShaderSource source) const {
  source.generated.try_emplace("generated/Meshes.glsl",
                               fmt::format("#define ANY_MESHES {}\n", meshes ? 1 : 0));
  if (!posed.records.crowds().empty()) {
    source.generated["generated/Gathers.glsl"] =
        fmt::format("const bool kGathersSlowly = {};\n", device.driver().isSoftware());
  }
  gl::ComputePass& pass = frame.addPass(prefix + std::move(name), device.program(source, math));
  for (const gl::Argument& argument : shared) {
    std::visit([&](const auto* resource) { pass.bind(argument.name, *resource); },
               argument.resource);
  }
  if (cells && pass.uses("Cells")) pass.read("Cells", *cells);
  return pass;
}

ShaderSource FrameBuilder::fieldShader(std::string_view name,
                                       std::initializer_list<Hook> moreHooks) const {
  FieldVariant variant = posed.solids.variant;
  variant.resumable = resumesTraces;
  return posed.fieldShader(fileOf(name), variant, moreHooks);
}

void FrameBuilder::declareToneMap(ShaderSource& source) const {
  source.generated["generated/ToneMap.glsl"] =
      fmt::format("const uint kCurve = {}u;\n", static_cast<int>(scene.render.toneMap));
}

std::string FrameBuilder::fileOf(std::string_view name) {
  return fmt::format("shaders/passes/{}.comp", name);
}

}  // namespace farfield
