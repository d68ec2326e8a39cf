#pragma once

#include "render/mesh/casters.hpp"
#include "render/mesh/draws.hpp"
#include "render/mesh/material_store.hpp"
#include "render/mesh/mesh_frame.hpp"
#include "render/mesh/shaper.hpp"

namespace farfield::raster {

/// A scene's meshes on the device. Whatever the last frame used stays there, so a steady frame
/// uploads only where things are.
class MeshMemory {
 public:
  MeshMemory(gl::Device& device, Math math);

  /// Adds what mesh shaders read to `arguments`, which already has the view.
  MeshFrame upload(const Scene& scene, const PosedScene& posed, double time, const ViewBlock& view,
                   std::vector<gl::Argument>& arguments);

  Shaper& shaper() { return shaper_; }

 private:
  void sweep();
  PartKind kindOf(const Part& part);
  Kinds sort(std::span<const Part> parts);
  int countLayers(const MeshFrame& frame, Extent size, std::vector<gl::Argument> arguments);

  gl::Device& device_;
  Math math_;
  TexelPool data_;
  GeometryStore geometry_{data_};
  MaterialStore materials_{device_, data_};
  CasterStore casters_{data_};
  Shaper shaper_{device_, math_};
  DrawStore draws_{data_};
  gl::Buffer header_;

  gl::Buffer countedJobs_;
  gl::Buffer mostLayers_;
  std::optional<gl::Texture2D> layerCounts_;
};

}  // namespace farfield::raster
