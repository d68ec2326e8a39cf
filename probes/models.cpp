// What glTF models can do, on models made here: maps, metal, masks, blending in fog, a skin, lines.
#include "farfield.hpp"

namespace {

using namespace farfield;

template <class Paint>
std::shared_ptr<const Image> imageOf(const Paint& paint) {
  constexpr int kSide = 96;
  Image image({kSide, kSide});
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      // From -1 to 1 across it.
      const glm::u8vec4 texel = 255.0 * paint((glm::dvec2(x, y) + 0.5) * (2.0 / kSide) - 1.0) + 0.5;
      image.at(x, y) = {texel.r, texel.g, texel.b, texel.a};
    }
  }
  return std::make_shared<const Image>(image);
}

mesh::TextureMap mapOf(std::size_t image, float across, float down) {
  return {.image = image, .imageFromUv = glm::mat3x2({across, 0}, {0, down}, {0, 0})};
}

MeshUse meshOf(mesh::Model model) {
  return {.model = std::make_shared<const mesh::Model>(std::move(model))};
}

MeshUse meshOf(const mesh::Primitive& shape, const mesh::Material& material) {
  static const std::vector kImages{
      imageOf([](glm::dvec2 p) {
        return p.x * p.y > 0 ? glm::dvec4(0.72, 0.66, 0.56, 1) : glm::dvec4(0.2, 0.24, 0.3, 1);
      }),
      imageOf([](glm::dvec2 p) {
        const glm::dvec3 normal(glm::dot(p, p) < 0.6 ? p * glm::dvec2(1, -1) : glm::dvec2(0), 0.8);
        return glm::dvec4(0.5 + 0.5 * glm::normalize(normal), 1);
      }),
      imageOf([](glm::dvec2 p) {
        return glm::dvec4(glm::dvec3(1), glm::clamp(5 * (glm::length(p) - 0.7), 0.0, 1.0));
      })};
  mesh::Model model = mesh::modelOf(shape, material);
  model.images = kImages;
  return meshOf(std::move(model));
}

/// Its upper half follows a joint that leans over in a second.
MeshUse bendingArm() {
  mesh::Primitive arm = mesh::sphere(48);
  std::vector<glm::vec4> weights;
  std::vector<glm::vec4> colors;
  for (const glm::vec3& position : arm.positions) {
    const float share = glm::smoothstep(-0.3F, 0.3F, position.y);
    weights.emplace_back(1 - share, share, 0, 0);
    colors.push_back(glm::mix(glm::vec4(0.05, 0.5, 0.45, 1), glm::vec4(0.9, 0.1, 0.3, 1), share));
  }
  arm.colors = colors;
  arm.influences = {{std::vector<glm::u16vec4>(weights.size(), {0, 1, 0, 0}), weights}};
  mesh::Model model = mesh::modelOf(arm, {.roughness = 0.4});
  model.nodes.resize(2);
  model.nodes[0].skin = 0;
  const Transform slim = placement({}, {}, {0.4, 1, 0.4});
  model.skins = {{{0, 1}, {slim, slim}}};
  model.animations = {{.channels = {{.node = 1,
                                     .property = mesh::Property::Rotation,
                                     .times = std::vector{0.F, 1.F},
                                     .values = std::vector<float>{0, 0, 0, 1, 0, 0, 0.6, 0.8}}},
                       .duration = 2}};
  return meshOf(std::move(model));
}

MeshUse wireBall() {
  mesh::Primitive wires = mesh::sphere(8);
  wires.topology = mesh::Topology::Lines;
  wires.normals = {};
  return meshOf(wires, {.baseColor = {3, 1.6, 0.4, 1}});
}

Node pane(const glm::dvec3& position, double turn, const glm::vec4& color) {
  return {.position = position,
          .rotation = {90, turn, 0},
          .scale = 1.3,
          .mesh = meshOf(mesh::plane(), {.baseColor = color,
                                         .roughness = 0.2,
                                         .alphaMode = mesh::AlphaMode::Blend,
                                         .doubleSided = true})};
}

Scene courtyard() {
  const mesh::Material gold{.baseColor = {1, 0.62, 0.15, 1},
                            .metallic = 1,
                            .roughness = 0.35,
                            .normalMap = mapOf(1, 12, 6)};
  const mesh::Material lattice{.baseColor = {0.7, 0.16, 0.06, 1},
                               .baseColorMap = mapOf(2, 4, 3),
                               .alphaMode = mesh::AlphaMode::Mask,
                               .doubleSided = true};
  return {
      .camera = {.position = {0.4, 1.7, 5.6}, .lookAt = {0, 0.7, 0}, .fov = 36},
      .sun = {.direction = {-0.6, 0.7, 0.35}, .shadowSoftness = 1.5},
      .sky = {"day"},
      .fog = {.density = 0.02},
      .nodes = {{.scale = 400, .mesh = meshOf(mesh::plane(), {.baseColorMap = mapOf(0, 250, 250)})},
                {.position = {-1.7, 0.55, 1.1}, .scale = 1.1, .mesh = meshOf(mesh::sphere(), gold)},
                {.position = {-1.3, 0.9, -1.2},
                 .rotation = {90, -20, 0},
                 .scale = {2.4, 1, 1.8},
                 .mesh = meshOf(mesh::plane(), lattice)},
                {.position = {0.1, 0.75, 0.3}, .scale = 1.5, .mesh = bendingArm()},
                {.position = {1.2, 1.75, -1.5}, .scale = 0.9, .mesh = wireBall()},
                {.position = {1.8, 0.4, 0.2}, .scale = 0.8, .field = {"sphere"}},
                pane({1.5, 0.65, 1}, 25, {1, 0.1, 0.05, 0.5}),
                pane({1.8, 0.65, 0.7}, -55, {0.05, 0.3, 1, 0.5})}};
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv,
                  {.name = "models",
                   .scene = courtyard(),
                   .time = 0.7,
                   .shots = {{.name = "among_fields"},
                             {.name = "alone", .scene = sceneShowing(bendingArm())}}});
}
