#include "render/passes.hpp"

namespace farfield {

graph::Texture addKinship(const FrameBuilder& builder, const Geometry& geometry) {
  return builder.add("kinship")
      .over(graph::Size::half().in(builder.frame.size()))
      .read("hits", geometry.hits)
      .read("normals", geometry.normals)
      .create("kinship", {.format = Format::RGBA16F});
}

graph::Texture addSparsely(const FrameBuilder& builder, const std::string& name,
                           const std::string& output, graph::Texture kinship,
                           const AddRound& addRound) {
  constexpr graph::Size kGrid = graph::Size::half();
  const graph::Texture answers = addRound(name + "_grid", kGrid)
                                     .uniforms("Sparse", 2)
                                     .create(output, {.format = Format::R32F, .size = kGrid});
  const graph::Texture filled = builder.add(name + "_fill", {.file = FrameBuilder::fileOf("fill")})
                                    .over(kGrid.in(builder.frame.size()))
                                    .read("kinship", kinship)
                                    .read("answers", answers)
                                    .write("filled", builder.frame.create(output, {Format::R32F}));
  return addRound(name, graph::Size::full()).uniforms("Sparse", 1).modify(output, filled);
}

}  // namespace farfield
