#include <gmock/gmock.h>

#include <fmt/core.h>

#include <cstdlib>
#include <deque>
#include <filesystem>
#include <numeric>

#include "core/parallel.hpp"
#include "gl/executor.hpp"
#include "support/device.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield::gl {
namespace {

namespace fs = std::filesystem;
using test::device;
using testing::Each;
using testing::HasSubstr;

CompiledShader multiplierBy(int factor) {
  const std::string text = fmt::format(R"(
layout(local_size_x = 1) in;
layout(std430) buffer Value {{ int value; }};
void main() {{ value *= {}; }})",
                                       factor);
  return compileShader({.file = "multiply.comp", .text = "#version 450" + text},
                       {.traits = device().traits()});
}

class ProgramBinaries : public testing::Test {
 protected:
  /// Runs the program, and returns whether it came from the cache.
  bool isLoaded(int factor) {
    const CompiledShader shader = multiplierBy(factor);
    const std::int64_t before = device().counters().binariesLoaded;
    const Program program(device(), shader, cache);
    const Buffer value(device(), "value", bytesOf(7));
    device().dispatch(program, {{"Value", value}}, 1);
    EXPECT_EQ(value.read<int>()[0], 7 * factor);
    return device().counters().binariesLoaded > before;
  }

  void SetUp() override {
    ASSERT_FALSE(isLoaded(3));
    if (fs::is_empty(folder.path())) GTEST_SKIP() << "the driver offers no binaries";
    entry = fs::directory_iterator(folder.path())->path();
  }

  test::ScratchFolder folder;
  DiskCache cache{folder.path()};
  fs::path entry;
};

TEST_F(ProgramBinaries, AreKeptForEachText) {
  EXPECT_TRUE(isLoaded(3));
  EXPECT_FALSE(isLoaded(5));
  EXPECT_TRUE(isLoaded(5));
  EXPECT_TRUE(isLoaded(3));
}

TEST_F(ProgramBinaries, AreKeptForEachDriver) {
  setenv("MESA_A_SETTING", "1", 1);
  EXPECT_FALSE(isLoaded(3));
  unsetenv("MESA_A_SETTING");
  EXPECT_TRUE(isLoaded(3));
}

TEST_F(ProgramBinaries, OneThatIsDamagedIsReplaced) {
  fs::resize_file(entry, fs::file_size(entry) / 2);
  EXPECT_FALSE(isLoaded(3));
  EXPECT_TRUE(isLoaded(3));
}

TEST_F(ProgramBinaries, OneThatTheDriverRefusesIsReplaced) {
  const Hash key{std::stoull(entry.filename(), nullptr, 16)};
  const std::string format = cache.load(key).value_or("").substr(0, 4);
  const std::string nonsense(200, 'x');
  for (const std::string& binary : {format + nonsense, nonsense, format, std::string()}) {
    cache.store(key, binary);
    EXPECT_FALSE(isLoaded(3));
    EXPECT_TRUE(isLoaded(3));
  }
}

TEST(Programs, TakeTexturesOfAnyKindInTurn) {
  const Program& program = device().program({.file = "corner.comp", .text = R"(#version 450
layout(local_size_x = 1) in;
uniform sampler2D picture;
layout(std430) buffer Corner { float corner; };
void main() { corner = texelFetch(picture, textureSize(picture, 0) - 1, 0).x; })"});
  const Buffer corner(device(), "corner", sizeof(float));
  for (const Extent size : {Extent{3, 3}, {4, 3}, {4, 4}, {3, 3}, {1, 1}, {4, 3}}) {
    std::vector<float> texels(size.area());
    std::iota(texels.begin(), texels.end(), 1.0F);
    Texture2D picture(device(), "picture", Format::R32F, size);
    picture.upload(bytesOf(texels));
    device().dispatch(program, {{"picture", picture}, {"Corner", corner}}, 1);
    EXPECT_EQ(corner.read<float>()[0], size.area());
  }
}

TEST(Programs, GetScratchTexturesWithNoSideAPowerOfTwo) {
  const Program& program = device().program({.file = "sizes.comp", .text = R"(#version 450
layout(local_size_x = 1) in;
layout(r32f) writeonly uniform image2D list;
layout(std430) buffer Sizes { ivec4 sizes; };
void main() { sizes = ivec4(imageSize(list), gl_NumWorkGroups.xy); })"});
  Buffer sizes(device(), "sizes", 4 * sizeof(int));
  for (const auto& [asked, given] : {std::pair<Extent, Extent>({8, 1}, {9, 3}), {{7, 4}, {7, 5}}}) {
    Frame frame(asked);
    ComputePass& pass = frame.addPass("sizes", program);
    std::ignore = pass.create("list", {.format = Format::R32F, .scratch = true});
    std::ignore = pass.modify("Sizes", frame.import(sizes));
    Executor(device()).run(frame);
    EXPECT_THAT(sizes.read<int>(),
                testing::ElementsAre(given.width, given.height, asked.width, asked.height));
  }
}

/// Passes that each add their number to the last one's picture, with programs that no cache has.
struct Adders {
  static constexpr Extent kSize{5, 3};

  void addPass(int number, const std::string& damage = "") {
    CompiledShader shader = compileShader({.file = "add.comp",
                                           .text = "#version 450" + fmt::format(R"(
layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2D before;
layout(r32f) writeonly uniform image2D after;
layout(std430) buffer Runs {{ uint runs; }};
void main() {{
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (pixel == ivec2(0)) atomicAdd(runs, 1u);
  imageStore(after, pixel, texelFetch(before, pixel, 0) + {}.0);
}})",
                                                                                number)},
                                          {.traits = device().traits()});
    shader.glsl += damage;
    latest = frame.addPass(std::to_string(number), programs.emplace_back(device(), shader, noCache))
                 .read("before", latest)
                 .bind("Runs", runs)
                 .create("after", {Format::R32F});
  }

  std::vector<float> run() {
    zeros.fill(std::byte{0});
    frame.keep(latest);
    executor.run(frame);
    const auto sums = floatsOf(executor.texture(latest).read());
    return {sums.pixels().begin(), sums.pixels().end()};
  }

  DiskCache noCache{fs::path()};
  std::deque<Program> programs;
  Buffer runs{device(), "runs", sizeof(int)};
  Texture2D zeros{device(), "zeros", Format::R32F, kSize};
  Frame frame{kSize};
  graph::Texture latest = frame.import(zeros);
  Executor executor{device()};
};

TEST(NewPrograms, AreCompiledSideBySideOnceAndRunOnlyInTheirTurn) {
  Adders adders;
  for (const int number : {1, 20, 300, 4000}) adders.addPass(number);
  const std::int64_t before = device().counters().compiledSideBySide;
  const bool needsThreads = device().driver().isSoftware() && threadCount() > 1;
  for (const int frames : {1, 2}) {
    EXPECT_THAT(adders.run(), Each(4321));
    EXPECT_EQ(adders.runs.read<int>()[0], 4 * frames);
    EXPECT_EQ(device().counters().compiledSideBySide - before, needsThreads ? 4 : 0);
  }
}

TEST(NewPrograms, TakeThePlaceOfThoseThatWereReleased) {
  for (int round = 0; round < 8; ++round) {
    Adders adders;
    for (const int number : {round, 10, 100}) adders.addPass(number);
    EXPECT_THAT(adders.run(), Each(110 + round));
  }
}

TEST(NewPrograms, OneThatIsRefusedIsNamedWithItsPass) {
  Adders adders;
  adders.addPass(1);
  adders.addPass(2, "not GLSL");
  adders.addPass(3);
  EXPECT_THAT(test::errorOf([&] { adders.run(); }),
              testing::AllOf(HasSubstr("the driver refuses"), HasSubstr("in pass '2'")));
  EXPECT_EQ(adders.runs.read<int>()[0], 1);
}

}  // namespace
}  // namespace farfield::gl
