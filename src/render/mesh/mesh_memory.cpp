#include "render/mesh/mesh_memory.hpp"

#include "mesh/part.hpp"

namespace farfield::raster {
namespace {

constexpr int kDataWidth = 4096;

bool hasStrokes(const Piece& piece) { return piece.shape.topology != mesh::Topology::Triangles; }

Group groupOf(const Piece& piece) {
  const mesh::AlphaMode mode = piece.material().alphaMode;
  if (mode == mesh::AlphaMode::Blend) return Group::Layered;
  return mode == mesh::AlphaMode::Mask || hasStrokes(piece) ? Group::CutOut : Group::Opaque;
}

}  // namespace

MeshMemory::MeshMemory(gl::Device& device, Math math)
    : device_(device),
      math_(math),
      data_(device, "meshes' triangles and volumes", Format::RGBA32UI, kDataWidth),
      header_(device, "Meshes", sizeof(Header)),
      countedJobs_(device, "Jobs", sizeof(RasterRun::Block)),
      mostLayers_(device, "MostLayers", sizeof(std::uint32_t)) {}

MeshFrame MeshMemory::upload(const Scene& scene, const PosedScene& posed, double time,
                             const ViewBlock& view, std::vector<gl::Argument>& arguments) {
  sweep();
  const std::vector<Piece> pieces = shaper_.piecesOf(scene, posed, time);
  materials_.startFrame(posed.meshes);

  MeshFrame frame{.anyMaps = materials_.anyMaps()};
  const Screen screen(view, posed.camera);
  uploadDraws(pieces, screen, frame);
  Header header{.firstJob = jobs_.first(), .lineRadius = static_cast<float>(screen.lineRadius)};
  casters_.upload(pieces, header);
  frame.anyCasters = header.firstCasterNode != header.endOfCasterNodes;
  header_.upload(gl::bytesOf(header));

  arguments.emplace_back("Meshes", header_);
  arguments.emplace_back("meshData", data_.texture());
  arguments.emplace_back("meshImages", materials_.images());
  frame.layers = std::min(countLayers(frame, view.size, arguments), scene.render.blendLayers);
  return frame;
}

void MeshMemory::sweep() {
  draws_ = jobs_ = {};
  geometry_.sweep();
  materials_.sweep();
  casters_.sweep();
}

Draw MeshMemory::drawOf(const Piece& piece, const StoredGeometry& geometry) {
  const bool isDoubleSided =
      piece.material().doubleSided || piece.use.doubleSided || hasStrokes(piece);
  // A line without normals has no side for light to fall on.
  const bool isUnlit = hasStrokes(piece) && piece.shape.normals.empty();
  const bool isShape = !piece.use.model && !mesh::parseModelName(piece.use.name);
  const std::uint32_t finish =
      (isShape ? 0 : Material::kHasRoughness) | (isUnlit ? Material::kUnlit : 0);
  return {.flags = (isDoubleSided ? Draw::kDoubleSided : 0) |
                   (piece.instance.mirrored ? Draw::kMirrored : 0),
          .vertices = geometry.vertices,
          .uvs = geometry.uvs,
          .tints = geometry.tints,
          .material = materials_.find(piece.owner.posed->model, piece.instance.material, finish),
          .paint = piece.owner.paint,
          .nodeFromPrimitive = rowsOf(piece.modelFromShape)};
}

void MeshMemory::uploadDraws(std::span<const Piece> pieces, const Screen& screen,
                             MeshFrame& frame) {
  constexpr std::size_t kDrawTexels = sizeof(Draw) / sizeof(Texel);
  draws_ = data_.reserve(pieces.size() * kDrawTexels);
  std::vector<Draw> draws;
  std::array<JobList, 3> groups;
  for (const Piece& piece : pieces) {
    // What is out of view is looked up all the same, so that it stays on the device.
    const StoredGeometry geometry = geometry_.find(piece.rest(), piece.shape);
    Draw draw = drawOf(piece, geometry);
    frame.anyTints = frame.anyTints || draw.tints != 0;
    frame.anyStrokes = frame.anyStrokes || hasStrokes(piece);

    const Placed placed{geometry.tree, geometry.triangles,
                        screen.viewFromEye * piece.eyeFromShape(), hasStrokes(piece)};
    const auto address = static_cast<Address>(draws_.first() + draws.size() * kDrawTexels);
    if (!groups[static_cast<std::size_t>(groupOf(piece))].add(screen, placed, address)) continue;
    place(draw, screen, placed);
    draws.push_back(draw);
  }
  data_.write(draws_.first(), gl::bytesOf(draws));

  std::uint32_t count = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    frame.jobs[i] = {count, count + static_cast<std::uint32_t>(groups[i].jobs().size())};
    count = frame.jobs[i].end;
  }
  jobs_ = data_.reserve(count);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    data_.write(jobs_.first() + frame.jobs[i].first, gl::bytesOf(groups[i].jobs()));
  }
}

/// Each layer is a set of passes, so the count is needed before the frame is planned.
int MeshMemory::countLayers(const MeshFrame& frame, Extent size,
                            std::vector<gl::Argument> arguments) {
  if (frame.jobsOf(Group::Layered).isEmpty()) return 0;
  if (!layerCounts_ || layerCounts_->size() != size) {
    layerCounts_.emplace(device_, "layer counts", Format::R32UI, size);
  }
  const RasterRun run(frame, Group::Layered, Stage::CountLayers);
  layerCounts_->fill(std::byte{0});
  mostLayers_.fill(std::byte{0});
  countedJobs_.upload(gl::bytesOf(run.block));
  arguments.insert(
      arguments.end(),
      {{"Jobs", countedJobs_}, {"MostLayers", mostLayers_}, {"layerCounts", *layerCounts_}});
  device_.dispatch(device_.program(run.source, math_), arguments, run.invocations);
  return mostLayers_.read<int>().front();
}

}  // namespace farfield::raster
