#pragma once

#include <glm/mat3x4.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "field/crowd.hpp"
#include "field/shape.hpp"
#include "field/variant.hpp"

namespace farfield {

/// One instruction of the program that shaders/csg/interpreter.glsl runs, laid out as it reads
/// it.
struct Record {
  enum class Type : std::uint32_t {
    /// A node of the BVH: a box around the records that follow, up to `next`. If they are a crowd,
    /// its kind is that crowd's number, from 1.
    Bound,
    Open,   ///< Begins a group.
    Close,  ///< Ends one that is not a whole solid, and repeats its box and operation.
    Warp,   ///< Bends the space of the open group.
    Field,
    Landscape,  ///< Followed by bounds, each with a few volumes.
    Volume,
  };

  /// By rows. It lengthens nothing, so distances to the box are safe.
  glm::mat3x4 boxFromSpace{1};
  glm::vec3 low{0};
  Type type = Type::Bound;
  glm::vec3 high{0};
  /// Where to go on when skipping it.
  std::uint32_t next = 0;
  glm::vec3 unitsPerMetre{1};
  float metresPerUnit = 1;
  Combine op = Combine::Union;
  float blend = 0;
  /// How far beyond the distance of interest a group's parts can still change it. For the
  /// bound of some volumes, how far their rims reach. For a field, a quarter over its blend.
  float margin = 0;
  PaintId paint{};
  Call call;
  Slot glow{};
  /// The middle one of the three scales if it exceeds the least, as for a disc; else 0.
  float breadth = 0;
};
static_assert(sizeof(Record) == 128);

/// Records from `first` up to `end`.
struct RecordRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  bool isEmpty() const { return first == end; }
};

/// Shapes that a ray is traced through one at a time.
struct Solids {
  RecordRange records;
  FieldVariant variant;
};

/// Trees of shapes, flattened, with a BVH over each long run of like CSG operations.
class Records {
 public:
  Solids add(const std::vector<Shape>& solids);

  std::span<const Record> all() const { return records_; }
  std::span<const Crowd> crowds() const { return crowds_; }

 private:
  void addParts(const std::vector<Shape>& parts, int depth);
  void addRun(std::span<const Shape*> run, int depth);
  void setBound(std::uint32_t index, std::span<const Shape*> run);
  void addShape(const Shape& shape, int depth);
  void addGroup(const Shape& group, int depth);
  void addCrowd(const std::vector<Shape>& parts, int depth);
  void addVolumes(std::span<const Shape*> volumes);
  std::uint32_t size() const { return static_cast<std::uint32_t>(records_.size()); }

  std::vector<Record> records_;
  std::vector<Crowd> crowds_;
  /// The depth of the parts of the last crowd, while they are being added.
  std::optional<int> crowdDepth_;
  /// Of the solids that are being added.
  FieldVariant variant_;
};

}  // namespace farfield
