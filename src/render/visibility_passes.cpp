#include "render/visibility_passes.hpp"

#include "render/mesh/mesh_frame.hpp"

namespace farfield {
namespace {

struct RoundBlock {
  std::uint32_t isRetracing = 0;
  std::uint32_t isFirstPass = 0;
};

struct OcclusionBlock {
  float strength = 0;
  float radius = 0;
  std::uint32_t taps = 5;
};

}  // namespace

bool castsShadows(const FrameBuilder& builder, const Lamp& lamp) {
  return lamp.leak != glm::vec3(1) && builder.anythingCasts();
}

VisibilityPasses::VisibilityPasses(const FrameBuilder& builder, const GBuffer& gbuffer,
                                   const std::string& lampName, const Lamp& lamp,
                                   bool withOcclusion)
    : builder_(builder), gbuffer_(gbuffer), lamp_(lamp) {
  if (withOcclusion && builder.needsOcclusion()) {
    if (builder.hasSolids()) tracers_.push_back({"occlusion", builder.fieldShader("occlusion")});
    if (builder.meshesCast()) {
      tracers_.push_back({"mesh_occlusion", {.file = FrameBuilder::fileOf("mesh_occlusion")}});
    }
  }
  if (!castsShadows(builder, lamp)) return;
  if (builder.hasSolids()) {
    tracers_.push_back({lampName + "_shadow", litBy(lamp, builder.fieldShader("shadow"))});
  }
  if (builder.meshesCast()) {
    // Only holes need the rest of what meshes may have.
    const ShaderSource source = builder.meshes->anyHoles
                                    ? builder.meshes->shader("mesh_shadow")
                                    : raster::MeshFrame().shader("mesh_shadow");
    tracers_.push_back({lampName + "_mesh_shadow", source});
  }
}

Extent VisibilityPasses::mostRetraced() const {
  const Extent size = builder_.frame.size();
  return {size.width, (3 * size.height + 3) / 4};
}

graph::Size VisibilityPasses::sizeOfList() const {
  constexpr int kInRow = 4096;
  return graph::Size::fixed({kInRow, static_cast<int>(mostRetraced().area() / kInRow) + 1});
}

void VisibilityPasses::addFirstRound() { addRound(); }

void VisibilityPasses::addSecondRound() {
  isRetracing_ = true;
  addRound();
}

void VisibilityPasses::addRound() {
  const RenderSettings& settings = builder_.scene.render;
  const graph::Size size = isRetracing_ ? sizeOfList() : graph::Size::half();
  for (const Tracer& tracer : tracers_) {
    const bool isFirstPass = !isRetracing_ && &tracer == &tracers_.front();
    auto& pass = builder_.add(tracer.name + (isRetracing_ ? "_retrace" : ""), tracer.source)
                     .uniforms("Round", RoundBlock{isRetracing_, isFirstPass})
                     .over(isRetracing_ ? mostRetraced() : size.in(builder_.frame.size()));
    gbuffer_.feed(pass);
    if (pass.uses("Light")) pass.uniforms("Light", lamp_);
    if (pass.uses("Occlusion")) {
      pass.uniforms("Occlusion", OcclusionBlock{builder_.now(settings.occlusion),
                                                builder_.now(settings.occlusionRadius)});
    }
    addSuspendedTraces(pass, size);
    if (isFirstPass) {
      samples_ = pass.create("samples", {Format::RGBA32F, size});
      count_ = pass.create("Retrace", graph::BufferDesc{sizeof(std::uint32_t)});
    } else {
      samples_ = pass.modify("samples", samples_);
      isRetracing_ ? pass.readLength("Retrace", count_) : pass.read("Retrace", count_);
    }
  }
}

void VisibilityPasses::feed(gl::ComputePass& lighting) {
  lighting.uniforms("Round", RoundBlock{isRetracing_}).read("samples", samples_);
  if (isRetracing_) {
    // It has the first round's program, which wants a list to add to.
    lighting.read("retraceList", samples_).over(mostRetraced()).readLength("Retrace", count_);
    return;
  }
  lighting.over(builder_.frame.size());
  samples_ = lighting.create("retraceList", {Format::RGBA32F, sizeOfList(), /*scratch=*/true});
  count_ = lighting.modify("Retrace", count_);
}

}  // namespace farfield
