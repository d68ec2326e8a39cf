#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <set>

#include "mesh/shapes.hpp"
#include "render/mesh/box_tree.hpp"
#include "render/mesh/jobs.hpp"
#include "render/mesh/mipmaps.hpp"
#include "render/mesh/normal_bounds.hpp"
#include "render/mesh/silhouette.hpp"
#include "render/mesh/web.hpp"
#include "scene/mesh_library.hpp"
#include "scene/scene_file.hpp"
#include "support/dice.hpp"
#include "support/errors.hpp"
#include "support/gltf_writer.hpp"
#include "support/paths.hpp"

namespace farfield::raster {
namespace {

TEST(Mipmaps, KeepTheMeanOfAnOddImageAndEveryFlatColour) {
  test::Dice dice;
  Image image({37, 11});
  double mean = 0;
  for (Rgba8& texel : image.pixels()) {
    texel.r = static_cast<std::uint8_t>(dice.below(256) * (&texel - image.pixels().data()) / 407);
    mean += texel.r / 407.0;
  }
  const std::vector<std::uint32_t> words = mipmapsOf(image, false);
  EXPECT_EQ(words.size(), 6 + 407 + 18 * 5 + 9 * 2 + 4 + 2 + 1);
  EXPECT_NEAR(words.at(words[5]) & 255, mean, 1);

  for (int byte = 0; byte < 256; ++byte) {
    const auto value = static_cast<std::uint8_t>(byte);
    const Rgba8 color{value, value, value, value};
    ASSERT_EQ(halved(Image({5, 2}, color), true), Image({2, 1}, color)) << byte;
  }
}

TEST(Jobs, HoldJustTheTrianglesInViewAndBoundTheirWork) {
  const mesh::Primitive floor = mesh::plane(100);
  const TriangleTree tree(sortedTriangles(floor), floor.positions);
  const ViewBlock view{
      .near = 0.1, .pixelSpread = 1e-4, .center = {4000, 4000}, .size = {8000, 8000}};
  const Screen screen(view, {});
  const auto jobsAt = [&](const glm::dvec3& position) {
    JobList list;
    const Transform placed = screen.viewFromEye * placement(position, {}, glm::dvec3(1e3));
    list.add(screen, {tree, 0, placed, false, Draw::kDoubleSided}, 0);
    return list.jobs();
  };
  EXPECT_THAT(jobsAt({0, -1, 501}), testing::IsEmpty());
  EXPECT_THAT(jobsAt({2000, -1, 0}), testing::IsEmpty());

  std::set<std::size_t> drawn;
  for (const Job& job : jobsAt({0, -5, 0})) {
    const std::uint32_t count = job.shape >> 20 & 127;
    const std::uint32_t lanes = 1U << (job.shape >> 27);
    const std::uint32_t rows = (job.shape >> 10 & 1023) / lanes + 1;
    ASSERT_LE(count * lanes, kJobTriangles);
    ASSERT_LE(((job.shape & 1023) + 1) * rows, 16384);
    for (std::size_t i = 0; i < count; ++i) drawn.insert(job.firstTriangle + i);
  }
  // The view is a wedge that covers a tenth of the floor.
  EXPECT_GT(drawn.size(), 2000);
  EXPECT_LT(drawn.size(), 2800);
}

TEST(Jobs, OfSmallTrianglesAreFullAndStillBoundTheirWork) {
  const ViewBlock view{
      .near = 0.1, .pixelSpread = 1e-3, .center = {1000, 1000}, .size = {2000, 2000}};
  const Screen screen(view, {});
  for (const int detail : {8, 16, 32, 64, 256}) {
    const mesh::Primitive ball = mesh::sphere(detail);
    const mesh::SharedArray<Texel> triangles = sortedTriangles(ball);
    const TriangleTree tree(triangles, ball.positions);
    const Transform placed = screen.viewFromEye * placement({0.3, 0.2, -1.5});
    JobList list;
    list.add(screen, {tree, 0, placed, false, Draw::kDoubleSided}, 0);
    for (const Job& job : list.jobs()) {
      if ((job.shape & 1023) < 128 && (job.shape >> 10 & 1023) < 128) continue;
      for (std::size_t i = 0; i < std::size_t{3} * (job.shape >> 20 & 127); ++i) {
        const Texel& corners = triangles[job.firstTriangle + i / 3];
        const glm::dvec3 a = placed(ball.positions[corners[static_cast<int>(i % 3)]]);
        const glm::dvec3 b = placed(ball.positions[corners[static_cast<int>((i + 1) % 3)]]);
        ASSERT_LT(glm::distance(a / a.z, b / b.z), 128) << detail;
      }
    }
    if (detail < 256) continue;
    EXPECT_EQ(list.jobs().size(), (triangles.size() + kJobTriangles - 1) / kJobTriangles);
  }
}

TEST(Jobs, KeepEveryFrontAndDropMostBacks) {
  const mesh::Primitive ball = mesh::sphere(256);
  const mesh::SharedArray<Texel> triangles = sortedTriangles(ball);
  const TriangleTree tree(triangles, ball.positions);
  test::Dice dice;
  for (int trial = 0; trial < 16; ++trial) {
    const bool perspective = trial % 2 == 0;
    const bool turnsInsideOut = trial % 4 < 2;
    const bool mirrored = trial % 8 < 4;
    const ViewBlock view{.near = 0.1,
                         .pixelSpread = perspective ? 1e-3F : 0,
                         .pixelSize = perspective ? 0 : 3e-3F,
                         .center = {1000, 1000},
                         .size = {2000, 2000}};
    const Screen screen(view, {});
    const Transform eyeFromBall =
        placement(dice.triple(-0.5, 0.5) - glm::dvec3(0, 0, 4), dice.triple(0, 360),
                  dice.triple(0.5, 2) * glm::dvec3(turnsInsideOut ? -1 : 1, 1, 1));
    JobList list;
    list.add(screen,
             {tree, 0, screen.viewFromEye * eyeFromBall, false, mirrored ? Draw::kMirrored : 0}, 0);
    std::vector<bool> isDrawn(triangles.size());
    for (const Job& job : list.jobs())
      std::fill_n(isDrawn.begin() + job.firstTriangle, job.shape >> 20 & 127, true);

    int backs = 0;
    int drawnBacks = 0;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      const auto corner = [&](int which) {
        return eyeFromBall(ball.positions[triangles[i][which]]);
      };
      const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      const bool isFront =
          (glm::dot(normal, perspective ? -corner(0) : glm::dvec3(0, 0, 1)) > 0) != mirrored;
      ASSERT_TRUE(isDrawn[i] || !isFront) << trial;
      backs += isFront ? 0 : 1;
      drawnBacks += !isFront && isDrawn[i] ? 1 : 0;
    }
    EXPECT_LT(drawnBacks, backs / 3) << trial;
  }
}

/// Walks a tree as a shader would. Returns the box that all below `link` need.
Bounds checkBranch(const BoxTree& tree, std::span<const Texel> texels,
                   std::span<const Bounds> items, TreeLink link, int depth, std::size_t& seen) {
  EXPECT_LE(depth, BoxTree::kMaxDepth);
  if (link >= kLeaf) return ++seen, items[tree.order().at(link - kLeaf)];
  std::array<Bounds, 2> needed;
  for (const TreeLink side : {0, 1}) {
    const Texel& texel = texels[link + side];
    const glm::uvec3 parts = glm::uvec3(texel) & 511U;
    const glm::vec3 low = glm::uintBitsToFloat(glm::uvec3(texel) ^ parts);
    const glm::vec3 steps = glm::uvec3(texel.w, texel.w >> 8, texel.w >> 16) & 255U;
    const glm::vec3 high = low + steps * glm::uintBitsToFloat(texel.w >> 24 << 23);
    needed[side] =
        checkBranch(tree, texels, items, parts.x | parts.y << 9 | parts.z << 18, depth + 1, seen);
    EXPECT_EQ(glm::min(low, needed[side].low), low);
    EXPECT_EQ(glm::max(high, needed[side].high), high);
  }
  return needed[0].joined(needed[1]);
}

TEST(BoxTrees, HoldEveryItemAndStayShallowAtAnyScale) {
  test::Dice dice;
  const auto point = [&] { return glm::vec3(dice.below(999), dice.below(999), dice.below(999)); };
  std::vector<Bounds> items(200, {glm::vec3(1), glm::vec3(1)});
  for (int i = 0; i < 3000; ++i) {
    const float scale = std::ldexp(0.37F, i % 100 - 50);
    const glm::vec3 low = (point() - 499.F) * scale;
    items.push_back({low, low + point() * (scale / 100)});
  }
  const BoxTree tree(items, 1);
  std::size_t seen = 0;
  checkBranch(tree, tree.fitted(items, {}), items, tree.root({}), 0, seen);
  EXPECT_EQ(seen, items.size());
  EXPECT_EQ(std::set(tree.order().begin(), tree.order().end()).size(), items.size());
}

TEST(Silhouettes, OnlyCubesAndPlanesFillTheirBoxes) {
  EXPECT_TRUE(fillsItsBox(mesh::cube()));
  EXPECT_TRUE(fillsItsBox(mesh::plane(7)));
  EXPECT_FALSE(fillsItsBox(mesh::wedge()));
  EXPECT_FALSE(fillsItsBox(mesh::stairs()));
  mesh::Primitive open = mesh::cube();
  open.indices = std::vector(open.indices.begin() + 3, open.indices.end());
  EXPECT_FALSE(fillsItsBox(open));
}

TEST(Silhouettes, PlacedBoundsHoldEveryCornerAndFitATurnedBall) {
  test::Dice dice;
  for (const std::string name : {"sphere", "capsule", "cube", "plane", "wedge"}) {
    const mesh::Primitive shape = mesh::shapeNamed(name);
    for (int i = 0; i < 20; ++i) {
      const Transform transform{{dice.triple(-1, 1), dice.triple(-1, 1), dice.triple(-1, 1)},
                                dice.triple(-9, 9)};
      Box least;
      for (const glm::dvec3 corner : shape.positions) {
        least = least.joined(Box::around(transform.linear * corner + transform.translation, {}));
      }
      const Box box = placedBounds(shape.bounds, ellipsoidAround(shape), transform);
      const glm::dvec3 low = least.low - box.low;
      const glm::dvec3 high = box.high - least.high;
      for (const double spare : {low.x, low.y, low.z, high.x, high.y, high.z}) {
        ASSERT_GT(spare, -1e-12) << name;
        ASSERT_LT(spare, name == "sphere" ? 0.005 : kEndless);
      }
    }
  }
}

TEST(Solids, AreClosedAndFaceOutwards) {
  EXPECT_FALSE(isSolid(mesh::plane(7)));
  for (const char* name : {"cube", "sphere", "capsule", "wedge"}) {
    const mesh::Primitive shape = mesh::shapeNamed(name);
    EXPECT_TRUE(isSolid(shape)) << name;
    const auto isSolidAfter = [&](const auto& change) {
      std::vector<std::uint32_t> indices(shape.indices.begin(), shape.indices.end());
      change(indices);
      mesh::Primitive changed = shape;
      changed.indices = std::move(indices);
      return isSolid(changed);
    };
    EXPECT_FALSE(isSolidAfter([](auto& all) { all.resize(all.size() - 3); })) << name;
    EXPECT_FALSE(isSolidAfter([](auto& all) { std::swap(all[0], all[1]); })) << name;
    EXPECT_FALSE(isSolidAfter([](auto& all) { std::ranges::reverse(all); })) << name;
  }
}

TEST(Web, WeightsGiveTheLaplacianOfASphereAcrossItsSeam) {
  const mesh::Primitive ball = mesh::sphere(64);
  const Web web(ball);
  const std::vector<Anchor> anchors = web.anchorsOf(ball, false);
  EXPECT_EQ(web.size(), 64 * 31 + 2);
  for (const Anchor& anchor : anchors) {
    if (std::abs(anchor.rest.y) > 0.45) continue;
    glm::vec3 sum(0);
    for (const Link& link : web.links().subspan(anchor.firstLink, anchor.links)) {
      sum += link.weight * (anchors[link.point].rest - anchor.rest);
    }
    // Twice the curvature, inwards.
    ASSERT_LT(glm::length(sum + 8.F * anchor.rest), 0.05);
    ASSERT_GT(glm::dot(anchor.normal, 2.F * anchor.rest), 0.999);
  }
}

TEST(MeshLibrary, ReadsAFileOnceUntilItChanges) {
  const test::ScratchFolder folder;
  const auto write = [&](const mesh::Primitive& shape) {
    test::GltfWriter writer;
    writer.add("nodes", {{"mesh", writer.mesh(shape)}});
    return folder.write("thing.glb", writer.glb()).string();
  };
  const MeshUse use{write(mesh::cube())};
  MeshLibrary library;
  const auto first = library.poseOf(use, 0);
  library.startFrame();
  EXPECT_EQ(library.poseOf(use, 5), first);
  write(mesh::wedge());
  library.startFrame();
  EXPECT_EQ(library.modelOf(use)->primitives[0].elementCount(), mesh::wedge().elementCount());

  Scene scene{.nodes = {{.mesh = use}, {.mesh = {.name = use.name, .animation = "a.glb"}}}};
  saveScene(scene, folder / "deeper/scene.toml");
  EXPECT_EQ(loadScene(folder / "deeper/scene.toml"), scene);
  scene.nodes[0].mesh = {.model = first->model};
  EXPECT_THAT(test::errorOf([&] { formatScene(scene); }), testing::HasSubstr("cannot be saved"));
}

}  // namespace
}  // namespace farfield::raster
