#include "render/mesh/mesh_memory.hpp"

#include "mesh/part.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

Group groupOf(const Piece& piece) {
  const mesh::AlphaMode mode = piece.material().alphaMode;
  if (mode == mesh::AlphaMode::Blend) return Group::Layered;
  return mode == mesh::AlphaMode::Mask || piece.hasStrokes() ? Group::CutOut : Group::Opaque;
}

}  // namespace

MeshMemory::MeshMemory(gl::Device& device, Math math)
    : device_(device),
      math_(math),
      data_(device, "meshes' triangles and volumes"),
      header_(device, "Meshes", sizeof(Header)),
      countedJobs_(device, "Jobs", sizeof(RasterRun::Block)),
      mostLayers_(device, "MostLayers", sizeof(std::uint32_t)) {}

MeshFrame MeshMemory::upload(const Scene& scene, const PosedScene& posed, double time,
                             const ViewBlock& view, std::vector<gl::Argument>& arguments) {
  sweep();
  const std::vector<Piece> pieces = shaper_.piecesOf(scene, posed, time);
  materials_.startFrame(posed.meshes);

  const Kinds kinds = sort(pieces);
  MeshFrame frame{.anyMaps = materials_.anyMaps()};
  for (const PieceKind& kind : kinds.all) {
    frame.anyTints = frame.anyTints || kind.draw.tints != 0;
    frame.anyStrokes = frame.anyStrokes || kind.piece.hasStrokes();
    frame.anyHoles = frame.anyHoles || cutsHoles(kind.piece.material(), kind.piece.shape);
  }

  const Screen screen(view, posed.camera);
  const Header header{
      .firstJob = draws_.upload(pieces, kinds, screen, frame.jobs),
      .casters = casters_.upload(pieces, kinds, scene.render.occlusion.at(time) > 0),
      .lineRadius = static_cast<float>(screen.lineRadius)};
  frame.anyCasters = header.casters != 0;
  header_.upload(gl::bytesOf(header));

  arguments.emplace_back("Meshes", header_);
  arguments.emplace_back("meshData", data_.texels());
  arguments.emplace_back("meshImages", materials_.images());
  frame.layers = std::min(countLayers(frame, view.size, arguments), scene.render.blendLayers);
  return frame;
}

void MeshMemory::sweep() {
  draws_.release();
  geometry_.sweep();
  materials_.sweep();
  casters_.sweep();
}

PieceKind MeshMemory::kindOf(const Piece& piece) {
  const StoredGeometry geometry = geometry_.find(piece.rest(), piece.shape);
  const bool isDoubleSided =
      piece.material().doubleSided || piece.use.doubleSided || piece.hasStrokes();
  // A line without normals has no side for light to fall on.
  const bool isUnlit = piece.hasStrokes() && piece.shape.normals.empty();
  const bool isShape = !piece.use.model && !mesh::parseModelName(piece.use.name);
  const std::uint32_t finish =
      (isShape ? 0 : Material::kHasRoughness) | (isUnlit ? Material::kUnlit : 0);
  return {piece,
          geometry,
          groupOf(piece),
          {.flags = isDoubleSided ? Draw::kDoubleSided : 0,
           .vertices = geometry.vertices,
           .uvs = geometry.uvs,
           .tints = geometry.tints,
           .material = materials_.find(piece.owner.posed->model, piece.instance.material, finish)}};
}

/// What is out of view is looked up all the same, so that it stays on the device.
Kinds MeshMemory::sort(std::span<const Piece> pieces) {
  using Key = std::tuple<const void*, std::size_t, bool, bool, int>;
  std::map<Key, std::uint32_t> known;
  auto last = known.end();
  Kinds kinds;
  kinds.ofPiece.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    const MeshUse& use = piece.use;
    const Key key(&piece.shape, piece.instance.material, use.doubleSided, use.shadows,
                  use.shadowDetail);
    if (last == known.end() || last->first != key) {
      last = known.try_emplace(key, kinds.all.size()).first;
      if (last->second == kinds.all.size()) kinds.all.push_back(kindOf(piece));
    }
    kinds.ofPiece.push_back(last->second);
  }
  return kinds;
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
