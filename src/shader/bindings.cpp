#include "shader/bindings.hpp"

#include <algorithm>

#include "image/texels.hpp"

namespace farfield {
namespace {

/// Of OpTypeImage.
enum ImageOperand { Scalar, Dimension, Depth, Arrayed, Multisampled, Sampled, Layout };

/// How far a type reaches in a buffer. `matrixStride` comes from the member that holds it.
std::size_t bytesOf(const ir::Module& module, ir::Id type, std::size_t matrixStride = 0) {
  const ir::Instruction& definition = module.global(type);
  const std::size_t count = module.partCount(type);
  switch (definition.op) {
    case spv::OpTypeRuntimeArray:
      return 0;
    case spv::OpTypeArray:
      return count * module.decoration(type, spv::DecorationArrayStride).value_or(0);
    case spv::OpTypeMatrix:
      return count * matrixStride;
    case spv::OpTypeVector:
      return count * bytesOf(module, module.partType(type));
    case spv::OpTypeStruct: {
      const int last = module.partCount(type) - 1;
      return module.decoration(type, spv::DecorationOffset, last).value_or(0) +
             bytesOf(module, module.partType(type, last),
                     module.decoration(type, spv::DecorationMatrixStride, last).value_or(0));
    }
    default:
      return definition.operands[0] / 8;
  }
}

void describeImage(const ir::Module& module, ir::Id type, Binding& binding) {
  static const std::map<ir::Word, Format> kFormats{
      {spv::ImageFormatR32f, Format::R32F},         {spv::ImageFormatRg32f, Format::RG32F},
      {spv::ImageFormatRgba32f, Format::RGBA32F},   {spv::ImageFormatRgba16f, Format::RGBA16F},
      {spv::ImageFormatR32ui, Format::R32UI},       {spv::ImageFormatRg32ui, Format::RG32UI},
      {spv::ImageFormatRgba32ui, Format::RGBA32UI}, {spv::ImageFormatRgba8ui, Format::RGBA8UI}};
  const std::vector<ir::Word>& image = module.global(type).operands;
  const SourceLocation where{module.files.at(0)};
  if (!isPlainImage(module.global(type))) {
    failAt(where, "'{}' must be a plain 2D or 3D texture, or a samplerBuffer", binding.name);
  }
  binding.dimensions =
      image[Dimension] == spv::DimBuffer ? 1 : (image[Dimension] == spv::Dim2D ? 2 : 3);
  binding.isFloat = module.global(image[Scalar]).op == spv::OpTypeFloat;
  if (image[Layout] == spv::ImageFormatUnknown) return;
  const auto format = kFormats.find(image[Layout]);
  if (format == kFormats.end()) failAt(where, "the format of '{}' is not supported", binding.name);
  binding.format = infoOf(format->second).name;
}

}  // namespace

bool isPlainImage(const ir::Instruction& type) {
  const std::vector<ir::Word>& image = type.operands;
  if (image[Dimension] == spv::DimBuffer) return image[Sampled] == 1;
  return (image[Dimension] == spv::Dim2D || image[Dimension] == spv::Dim3D) &&
         image[Arrayed] == 0 && image[Multisampled] == 0;
}

std::optional<Binding> bindingOf(const ir::Module& module, const ir::Instruction& global) {
  if (global.op != spv::OpVariable) return std::nullopt;
  const ir::Word storage = global.operands[0];
  if (storage != spv::StorageClassUniform && storage != spv::StorageClassUniformConstant &&
      storage != spv::StorageClassAtomicCounter) {
    return std::nullopt;
  }
  const ir::Instruction& type = module.global(module.pointee(global.type));
  Binding binding{.name = module.annotations(global.result).name};
  if (type.op == spv::OpTypeSampledImage) {
    binding.kind = Binding::Kind::Texture;
    describeImage(module, type.operands[0], binding);
  } else if (type.op == spv::OpTypeImage) {
    binding.kind = Binding::Kind::StorageImage;
    describeImage(module, type.result, binding);
  } else if (type.op == spv::OpTypeStruct && storage == spv::StorageClassUniform) {
    const bool isStorage = module.decoration(type.result, spv::DecorationBufferBlock).has_value();
    binding.kind = isStorage ? Binding::Kind::StorageBuffer : Binding::Kind::UniformBuffer;
    binding.name = module.annotations(type.result).name;
    binding.bytes = bytesOf(module, type.result);
  } else {
    failAt({module.files.at(0)}, "the uniform '{}' must be one block, sampler or image",
           binding.name);
  }
  return binding;
}

std::vector<Binding> assignBindings(ir::Module& module) {
  std::vector<Binding> bindings;
  std::map<Binding::Kind, int> counts;
  for (const ir::Instruction& global : module.globals()) {
    std::optional<Binding> binding = bindingOf(module, global);
    if (!binding) continue;
    binding->index = counts[binding->kind]++;
    module.decorate(global.result, spv::DecorationBinding, {static_cast<ir::Word>(binding->index)});
    bindings.push_back(std::move(*binding));
  }
  return bindings;
}

}  // namespace farfield
