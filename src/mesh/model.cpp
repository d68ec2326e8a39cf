#include "mesh/model.hpp"

namespace farfield::mesh {

Box boundsOf(std::span<const glm::vec3> positions) {
  Box box;
  for (const glm::vec3& position : positions) box = box.joined({position, position});
  return box;
}

Transform Placement::transform() const {
  const glm::dmat3 turn = glm::mat3_cast(rotation);
  return {{turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z}, translation};
}

Model modelOf(Primitive primitive, Material material) {
  primitive.material = 0;
  return {.primitives = {std::move(primitive)},
          .materials = {std::move(material)},
          .nodes = {{.primitives = std::vector<std::size_t>{0}}}};
}

}  // namespace farfield::mesh
