#include <glad/gl.h>
#include <gmock/gmock.h>
#include <malloc.h>

#include <array>

#include "mesh/shapes.hpp"
#include "support/gltf_writer.hpp"
#include "support/paths.hpp"
#include "viewer/session.hpp"

namespace farfield::viewer {
namespace {

/// A session whose files and window keep changing.
class Endurance : public testing::Test {
 protected:
  /// No two edits give the same scene, model or terrain. Shaders take turns, as compiling is slow.
  void edit(int number) const {
    const double nudge = number / 1024.0;
    test::GltfWriter model;
    model.add("nodes", {{"mesh", model.mesh(mesh::shapeNamed("sphere", 3 + number % 4))},
                        {"translation", {1.5, nudge, 0}}});
    folder.write("model.glb", model.glb());
    folder.write(
        "trail.glsl",
        fmt::format("vec4 effect(vec2 uv) {{ return mix(source(uv), history(uv), 0.{}); }}",
                    1 + number % 2));
    folder.write("scene.toml", fmt::format(R"(
      node = [{{ field = "sphere", position = [{0}, 0, 0] }}, {{ mesh = "model.glb" }},
              {{ terrain = {{ resolution = [{1}, 8, 8], half_extent = [4, 1, {2}] }} }}]
      post = [{{ effect = "trail.glsl" }}])",
                                           nudge, 8 + number % 3, 4 + nudge));
  }

  Session open() {
    edit(0);
    return {device, Document(folder / "scene.toml")};
  }

  static void reload(Session& session) {
    session.reloadChanges();
    session.reloadChanges();
  }

  /// As the driver counts them: buffers, textures, programs, shaders and queries.
  std::array<int, 5> objects() const {
    const std::array tests{glIsBuffer, glIsTexture, glIsProgram, glIsShader, glIsQuery};
    std::array<int, 5> counts{};
    // Names are handed out from 1.
    for (GLuint name = 1; name <= 2 * device.counters().allocations; ++name) {
      for (std::size_t kind = 0; kind < tests.size(); ++kind) counts[kind] += tests[kind](name);
    }
    return counts;
  }

  test::ScratchFolder folder;
  gl::Device device;
};

TEST_F(Endurance, TenThousandFramesLeakNothing) {
  constexpr int kFrames = 10'000;
  constexpr int kWarmUp = 1000;
  Session session = open();
  gl::PassTimer timer(device);
  const auto draw = [&](Extent size) {
    session.time += 1.0 / 60;
    session.draw({.size = size, .timer = &timer}, 1.0 / 60);
    timer.take();
  };
  const auto heapAtRest = [&] {
    edit(0);
    reload(session);
    for (int frame = 0; frame < 2 * gl::Executor::kIdleFrames + 2; ++frame) draw({4, 4});
    device.finish();
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };

  std::size_t heapBefore = 0;
  std::array<int, 5> objectsBefore{};
  for (int frame = 0; frame < kFrames; ++frame) {
    if (frame == kWarmUp) {
      heapBefore = heapAtRest();
      objectsBefore = objects();
    }
    if (frame % 49 == 0) {
      edit(frame / 49 + 1);
      if (frame % 5 == 1) folder.write("trail.glsl", "broken");
      if (frame % 5 == 2) folder.write("scene.toml", "[broken]");
      reload(session);
      session.draw({.size = {4, 4}}, 0);
      ASSERT_EQ(session.error().empty(), frame % 5 != 1 && frame % 5 != 2) << session.error();
      edit(frame / 49 + 1);
      reload(session);
    }
    draw({1 + frame / 10 % 7, 1 + frame / 10 % 5});
    ASSERT_EQ(session.error(), "");
  }

  // The smallest block that the heap gives is 32 bytes, so one a frame would be twice this.
  EXPECT_LE(heapAtRest(), heapBefore + std::size_t{16} * (kFrames - kWarmUp));
  EXPECT_EQ(objects(), objectsBefore);
  EXPECT_GT(objectsBefore[1], 0);
  EXPECT_GT(device.counters().releases, kFrames / 10);
}

/// While it lives, the driver refuses the Nth request for memory, through `function`.
template <auto& Function>
class Refusal {
 public:
  explicit Refusal(int nth) {
    real = Function;
    left = nth;
    // No buffer or texture has the name 0.
    Function = [](GLuint name, auto... rest) { real(--left == 0 ? 0 : name, rest...); };
  }
  ~Refusal() { Function = real; }

  bool happened() const { return left <= 0; }

 private:
  static inline std::remove_reference_t<decltype(Function)> real;
  static inline int left;
};

TEST_F(Endurance, AnyAllocationMayFailAndTheNextFrameIsRight) {
  const Shot shot{.size = {12, 8}};
  const auto start = [&](Session& session) {
    Scene full = std::exchange(session.document.scene(), {});
    session.draw({.size = {5, 5}}, 0);
    full.post.clear();
    session.document.scene() = full;
  };
  Session undisturbed = open();
  start(undisturbed);
  undisturbed.draw(shot, 0);
  const Image expected = undisturbed.picture().readImage();

  const auto refuseEach = [&]<class Kind>(std::type_identity<Kind>) {
    for (int nth = 1;; ++nth) {
      Session session = open();
      start(session);
      const Image last = session.picture().readImage();
      const Kind refusal(nth);
      session.draw(shot, 0);
      if (!refusal.happened()) return nth - 1;
      EXPECT_NE(session.error(), "");
      EXPECT_TRUE(session.picture().readImage() == last) << session.error();
      const std::string error = session.error();
      session.draw(shot, 0);
      EXPECT_TRUE(session.picture().readImage() == expected) << "after " << error;
    }
  };
  EXPECT_GT(refuseEach(std::type_identity<Refusal<glNamedBufferStorage>>()), 0);
  EXPECT_GT(refuseEach(std::type_identity<Refusal<glTextureStorage2D>>()), 0);
  EXPECT_GT(refuseEach(std::type_identity<Refusal<glTextureStorage3D>>()), 0);
}

}  // namespace
}  // namespace farfield::viewer
