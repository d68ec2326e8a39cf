#include "render/mesh/mesh_memory.hpp"

#include "core/numbering.hpp"
#include "mesh/part.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

Group groupOf(const Part& part) {
  const mesh::AlphaMode mode = part.material().alphaMode;
  if (mode == mesh::AlphaMode::Blend) return Group::Layered;
  return mode == mesh::AlphaMode::Mask || part.hasStrokes() ? Group::CutOut : Group::Opaque;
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
  const Pieces pieces = shaper_.piecesOf(scene, posed, time);
  materials_.startFrame(posed.meshSources);

  const Kinds kinds = sort(pieces.parts);
  MeshFrame frame{.anyMaps = materials_.anyMaps()};
  for (const PartKind& kind : kinds.all) {
    frame.anyTints = frame.anyTints || kind.draw.tints != 0;
    frame.anyStrokes = frame.anyStrokes || kind.part.hasStrokes();
    frame.anyHoles = frame.anyHoles || cutsHoles(kind.part.material(), kind.part.shape);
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

PartKind MeshMemory::kindOf(const Part& part) {
  const StoredGeometry geometry = geometry_.find(part.rest(), part.shape);
  const bool isDoubleSided =
      part.material().doubleSided || part.use.doubleSided || part.hasStrokes();
  // A line without normals has no side for light to fall on.
  const bool isUnlit = part.hasStrokes() && part.shape.normals.empty();
  const bool isShape = !part.use.model && !mesh::parseModelName(part.use.name);
  const std::uint32_t finish =
      (isShape ? 0 : Material::kHasRoughness) | (isUnlit ? Material::kUnlit : 0);
  return {part,
          geometry,
          groupOf(part),
          {.flags = isDoubleSided ? Draw::kDoubleSided : 0,
           .vertices = geometry.vertices,
           .uvs = geometry.uvs,
           .tints = geometry.tints,
           .material = materials_.find(part.source.posed->model, part.instance.material, finish)}};
}

/// What is out of view is looked up all the same, so that it stays on the device.
Kinds MeshMemory::sort(std::span<const Part> parts) {
  Numbering<std::tuple<const void*, std::size_t, bool, bool, int>> numbering;
  Kinds kinds;
  kinds.ofPart.reserve(parts.size());
  for (const Part& part : parts) {
    const MeshUse& use = part.use;
    kinds.ofPart.push_back(numbering.of(
        {&part.shape, part.instance.material, use.doubleSided, use.shadows, use.shadowDetail}));
    if (kinds.ofPart.back() == kinds.all.size()) kinds.all.push_back(kindOf(part));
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
