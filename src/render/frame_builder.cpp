#include "render/frame_builder.hpp"

namespace farfield {

gl::ComputePass& FrameBuilder::add(std::string name, ShaderSource source) const {
  source.generated.try_emplace("generated/Meshes.glsl",
                               fmt::format("#define ANY_MESHES {}\n", meshes ? 1 : 0));
  gl::ComputePass& pass = frame.addPass(prefix + std::move(name), device.program(source, math));
  for (const gl::Argument& argument : shared) {
    std::visit([&](const auto* resource) { pass.bind(argument.name, *resource); },
               argument.resource);
  }
  return pass;
}

std::string FrameBuilder::fileOf(std::string_view name) {
  return fmt::format("shaders/passes/{}.comp", name);
}

}  // namespace farfield
