#include "graph/graph.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace farfield::graph {

Texture Graph::create(std::string name, const TextureDesc& desc) {
  const Version version = add(std::move(name), shapeOf(desc), Lifetime::Transient);
  resources_.back().scratch = desc.scratch;
  return {version};
}

Buffer Graph::create(std::string name, const BufferDesc& desc) {
  const Version version = add(std::move(name), desc, Lifetime::Transient);
  resources_.back().scratch = desc.scratch;
  return {version};
}

Texture Graph::import(std::string name, const TextureDesc& desc) {
  return {add(std::move(name), shapeOf(desc), Lifetime::Imported)};
}

Buffer Graph::import(std::string name, const BufferDesc& desc) {
  return {add(std::move(name), desc, Lifetime::Imported)};
}

History<Texture> Graph::history(const std::string& name, const TextureDesc& desc) {
  const auto [previous, next] = addHistory(name, shapeOf(desc));
  return {{previous}, {next}};
}

History<Buffer> Graph::history(const std::string& name, const BufferDesc& desc) {
  const auto [previous, next] = addHistory(name, desc);
  return {{previous}, {next}};
}

PassId Graph::addPass(std::string name) {
  passes_.push_back({.name = std::move(name)});
  return static_cast<PassId>(passes_.size() - 1);
}

void Graph::read(PassId pass, Texture texture, Access access) {
  addUse(pass, {.version = texture, .access = access, .reads = true});
}

void Graph::read(PassId pass, Buffer buffer, Access access) {
  addUse(pass, {.version = buffer, .access = access, .reads = true});
}

void Graph::keep(Version version) {
  const Resource& resource = (*this)[version];
  if (version.number == 0 && resource.startsUndefined()) {
    fail("'{}' is kept, but no pass wrote that version of it", resource.name);
  }
  if (std::cmp_less(version.number, resource.writers.size())) {
    fail("'{}' is kept, but pass '{}' overwrites it", resource.name,
         (*this)[resource.writers[version.number]].name);
  }
  resources_[version.resource].kept = true;
}

Extent Graph::sizeOf(Texture texture) const {
  return std::get<TextureShape>((*this)[texture].shape).size;
}

const Resource& Graph::operator[](Version version) const {
  if (!owns(version)) fail("a handle is empty or from another graph");
  return resources_[version.resource];
}

Shape Graph::shapeOf(const TextureDesc& desc) const {
  return TextureShape{desc.format, desc.size.in(frameSize_)};
}

Version Graph::add(std::string name, const Shape& shape, Lifetime lifetime) {
  const auto* texture = std::get_if<TextureShape>(&shape);
  if (texture && (texture->size.width < 1 || texture->size.height < 1)) {
    fail("texture '{}' would be {}x{}", name, texture->size.width, texture->size.height);
  }
  resources_.push_back({.name = std::move(name), .shape = shape, .lifetime = lifetime});
  return {.resource = static_cast<int>(resources_.size() - 1)};
}

History<Version> Graph::addHistory(const std::string& name, const Shape& shape) {
  const auto isSame = [&](const Resource& other) {
    return other.lifetime == Lifetime::Next && other.name == name;
  };
  if (std::ranges::any_of(resources_, isSame)) fail("two histories are named '{}'", name);
  return {add(name, shape, Lifetime::Previous), add(name, shape, Lifetime::Next)};
}

void Graph::addUse(PassId pass, const Use& use) {
  const Pass& user = (*this)[pass];
  if (!owns(use.version)) {
    fail("pass '{}' uses a handle that is empty or from another graph", user.name);
  }
  const Resource& resource = (*this)[use.version];
  if (use.reads && use.version.number == 0 && resource.startsUndefined()) {
    fail("pass '{}' reads '{}' before any pass has written it", user.name, resource.name);
  }
  for (const Use& other : user.uses) {
    if (other.version.resource == use.version.resource && (other.writes || use.writes)) {
      fail("pass '{}' writes '{}' and uses it a second time; to read and write it, modify it",
           user.name, resource.name);
    }
  }
  passes_[static_cast<std::size_t>(pass)].uses.push_back(use);
}

Version Graph::addWrite(PassId pass, Version version, bool reads) {
  const std::string& name = (*this)[pass].name;
  if (!owns(version)) fail("pass '{}' writes a handle that is empty or from another graph", name);
  Resource& resource = resources_[version.resource];
  if (resource.lifetime == Lifetime::Previous) {
    fail("pass '{}' writes the previous frame's '{}'", name, resource.name);
  }
  if (resource.kept) fail("'{}' is kept, but pass '{}' overwrites it", resource.name, name);
  if (std::cmp_less(version.number, resource.writers.size())) {
    fail("passes '{}' and '{}' write the same version of '{}'; use the handle a write returns",
         (*this)[resource.writers[version.number]].name, name, resource.name);
  }
  const bool isTexture = std::holds_alternative<TextureShape>(resource.shape);
  addUse(pass, {.version = version,
                .access = isTexture ? Access::Image : Access::Storage,
                .reads = reads,
                .writes = true});
  resource.writers.push_back(pass);
  return {version.resource, version.number + 1};
}

bool Graph::owns(Version version) const {
  return version.resource >= 0 && std::cmp_less(version.resource, resources_.size()) &&
         version.number >= 0 &&
         std::cmp_less_equal(version.number, resources_[version.resource].writers.size());
}

}  // namespace farfield::graph
