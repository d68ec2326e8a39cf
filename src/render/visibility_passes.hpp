#pragma once

#include <string>
#include <vector>

#include "render/passes.hpp"

namespace farfield {

/// The passes that find what each pixel sees of one lamp, and of the sky too for the first lamp.
/// They run in the two rounds of shaders/light/visibility.glsl, each followed by lighting.
class VisibilityPasses {
 public:
  VisibilityPasses(const FrameBuilder& builder, const GBuffer& gbuffer, const std::string& lampName,
                   const Lamp& lamp, bool withOcclusion);

  /// Then everything is in plain sight, and there are no rounds.
  bool isEmpty() const { return tracers_.empty(); }

  void addFirstRound();
  void addSecondRound();
  /// Gives a pass that includes light/upsample.glsl the round that was just added.
  void feed(gl::ComputePass& lighting);

 private:
  struct Tracer {
    std::string name;
    ShaderSource source;
  };

  void addRound();
  Extent mostRetraced() const;
  graph::Size sizeOfList() const;

  const FrameBuilder& builder_;
  const GBuffer& gbuffer_;
  const Lamp& lamp_;
  std::vector<Tracer> tracers_;
  bool isRetracing_ = false;
  graph::Texture samples_;
  graph::Buffer count_;
};

bool castsShadows(const FrameBuilder& builder, const Lamp& lamp);

}  // namespace farfield
