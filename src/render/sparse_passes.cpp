#include "render/passes.hpp"

namespace farfield {

graph::Texture addKinship(const FrameBuilder& builder, const Geometry& geometry) {
  return builder.add("kinship")
      .read("hits", geometry.hits)
      .read("normals", geometry.normals)
      .create("kinship", {.format = Format::RGBA32UI, .size = graph::Size::half()});
}

graph::Texture addSparsely(const FrameBuilder& builder, const std::string& name,
                           const std::string& output, graph::Texture kinship,
                           const AddRound& addRound) {
  constexpr graph::Size kGrid = graph::Size::half();
  constexpr int kDoubtsInRow = 16384;
  const Extent size = builder.frame.size();
  // At most the pixels off the grid are in doubt.
  const Extent mostDoubts{size.width, (3 * size.height + 3) / 4};
  const Extent listSize{kDoubtsInRow, static_cast<int>(mostDoubts.area() / kDoubtsInRow) + 1};

  auto& grid = addRound(name + "_grid", kGrid).over(kGrid.in(size)).uniforms("Sparse", 1);
  // The first round has the second's shader, and so wants a list, though it reads none.
  grid.read("doubts", kinship);
  const graph::Texture answers = grid.create(output, {.format = Format::R32F, .size = kGrid});
  graph::Buffer count = grid.create("Doubts", graph::BufferDesc{sizeof(std::uint32_t)});

  auto& fill = builder.add(name + "_fill", {.file = FrameBuilder::fileOf("fill")})
                   .over(kGrid.in(size))
                   .read("kinship", kinship)
                   .read("answers", answers);
  const graph::Texture filled = fill.write("filled", builder.frame.create(output, {Format::R32F}));
  const graph::Texture doubts = fill.create(
      "doubts", {.format = Format::R32UI, .size = graph::Size::fixed(listSize), .scratch = true});
  count = fill.modify("Doubts", count);

  return addRound(name, graph::Size::full())
      .over(mostDoubts)
      .uniforms("Sparse", 0)
      .read("doubts", doubts)
      .readLength("Doubts", count)
      .modify(output, filled);
}

}  // namespace farfield
