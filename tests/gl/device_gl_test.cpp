#include <gmock/gmock.h>

#include <bit>
#include <cstdlib>
#include <numeric>

#include "gl/window.hpp"
#include "support/device.hpp"
#include "support/errors.hpp"

namespace farfield::gl {
namespace {

using test::device;
using test::errorOf;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const ShaderSource kDouble{.file = "double.comp", .text = R"(#version 450
layout(local_size_x = 8) in;
layout(std430) buffer Values { float values[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < values.length()) values[i] *= 2.0;
})"};

const ShaderSource kSlice{.file = "slice.comp", .text = R"(#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(std140) uniform Choice { vec4 unused; int depth; };
uniform sampler3D volume;
layout(r32f) writeonly uniform image2D slice;
void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  imageStore(slice, pixel, texelFetch(volume, ivec3(pixel, depth), 0));
})"};

std::vector<float> doubled(Device& on, const std::vector<float>& values) {
  const Buffer buffer(on, "values", bytesOf(values));
  on.dispatch(on.program(kDouble), {{"Values", buffer}}, static_cast<int>(values.size()));
  return buffer.read<float>();
}

TEST(DeviceChoice, ParsesWordsAndIndices) {
  using Kind = DeviceChoice::Kind;
  EXPECT_EQ(DeviceChoice::parse("Software"), DeviceChoice{Kind::Software});
  EXPECT_EQ(DeviceChoice::parse("auto"), DeviceChoice{});
  EXPECT_EQ(DeviceChoice::parse("12"), (DeviceChoice{Kind::Index, 12}));
  for (const std::string bad : {"gpu", "-1", "1.5", "99999999999999999999"}) {
    EXPECT_THAT(errorOf([&] { DeviceChoice::parse(bad); }), HasSubstr(bad + "' is not a device"));
  }
}

TEST(DeviceChoice, DefaultsToTheEnvironment) {
  const char* set = std::getenv("FARFIELD_DEVICE");
  const std::string before = set ? set : "";
  setenv("FARFIELD_DEVICE", "3", 1);
  EXPECT_EQ(DeviceChoice::parse("").index, 3);
  EXPECT_EQ(DeviceChoice::parse("1").index, 1);
  setenv("FARFIELD_DEVICE", "fast", 1);
  EXPECT_THAT(errorOf([] { Device(); }), HasSubstr("FARFIELD_DEVICE: 'fast' is not a device"));
  setenv("FARFIELD_DEVICE", before.c_str(), 1);
}

TEST(Device, EveryListedDeviceOpensByItsIndexAndNoOther) {
  const std::vector<ListedDevice> listed = listDevices();
  ASSERT_FALSE(listed.empty());
  for (const ListedDevice& entry : listed) {
    if (!entry.problem.empty()) continue;
    EXPECT_EQ(Device(entry.choice).driver().description(), entry.driver.description());
    EXPECT_THAT(entry.driver.version, testing::StartsWith("4."));
  }
  EXPECT_THAT(errorOf([&] { Device(DeviceChoice::parse(std::to_string(listed.size()))); }),
              HasSubstr("there is no device"));
}

TEST(Device, TwoDevicesTakeTurnsAndHandlesOutliveTheirs) {
  auto other = std::make_unique<Device>();
  const Buffer survivor(*other, "survivor", bytesOf(7));
  EXPECT_THAT(doubled(device(), {1, 2, 3}), ElementsAre(2, 4, 6));
  EXPECT_THAT(doubled(*other, {4}), ElementsAre(8));
  EXPECT_THAT(
      errorOf([&] { device().dispatch(device().program(kDouble), {{"Values", survivor}}, 1); }),
      HasSubstr("another device"));
  other.reset();
  EXPECT_THAT(doubled(device(), {5}), ElementsAre(10));
  EXPECT_THAT(survivor.read<int>(), ElementsAre(7));
}

TEST(Device, ShadersFlushDenormalsAndTheHostDoesNot) {
  const volatile auto denormal = std::bit_cast<float>(0x00600000U);
  for (const float value : doubled(device(), std::vector<float>(4096, +denormal))) {
    ASSERT_EQ(std::bit_cast<std::uint32_t>(value), 0);
  }
  EXPECT_EQ(std::bit_cast<std::uint32_t>(denormal * 2), 0x00C00000U);
}

TEST(Device, CompilesEachShaderOnce) {
  Device fresh;
  const Program& program = fresh.program(kDouble);
  const std::int64_t compiles = fresh.counters().compiles;
  EXPECT_EQ(&fresh.program(ShaderSource(kDouble)), &program);
  EXPECT_EQ(fresh.counters().compiles, compiles);

  ShaderSource changed = kDouble;
  changed.generated["extra.glsl"] = "";
  EXPECT_NE(&fresh.program(changed), &program);
  EXPECT_NE(&fresh.program(kDouble, Math::Native), &program);
  EXPECT_EQ(fresh.counters().compiles, compiles + 2);
}

TEST(Device, WhatTheDriverRefusesIsThrownAndTheDeviceGoesOn) {
  // Every dispatch sets this uniform, and as another type.
  const std::string glsl = fmt::format(R"(#version 450
    layout(local_size_x = 1) in;
    layout(binding = 0) buffer Values {{ float value; }};
    uniform float {0};
    void main() {{ value = {0}; }})",
                                       kPieceUniform);
  const Buffer values(device(), "values", 4);
  CompiledShader mistyped = device().program(kDouble).shader();
  mistyped.glsl = glsl;
  const Program program(device(), mistyped);
  EXPECT_THAT(errorOf([&] { device().dispatch(program, {{"Values", values}}, 1); }),
              AllOf(HasSubstr("double.comp"), HasSubstr("OpenGL reports")));
  EXPECT_THAT(errorOf([] {
                device().dispatch(
                    Program(device(), {.name = "bad.comp", .glsl = "#version 450\n?"}), {}, 1);
              }),
              AllOf(HasSubstr("bad.comp: the driver refuses"), HasSubstr("error")));
  EXPECT_THAT(doubled(device(), {1}), ElementsAre(2));
}

TEST(Handles, MovingReleasesEachObjectOnce) {
  const Counters before = device().counters();
  {
    Buffer first(device(), "first", bytesOf(1));
    Buffer second(device(), "second", bytesOf(2));
    first = std::move(second);
    EXPECT_EQ(device().counters().releases, before.releases + 1);
    const Buffer third(std::move(first));
    EXPECT_EQ(third.label(), "second");
    EXPECT_THAT(third.read<int>(), ElementsAre(2));
  }
  EXPECT_EQ(device().counters().allocations, before.allocations + 2);
  EXPECT_EQ(device().counters().releases, before.releases + 2);
  EXPECT_EQ(device().counters().bufferBytesUploaded, before.bufferBytesUploaded + 8);
}

TEST(Handles, EveryFormatStartsAsZerosAndKeepsItsBytes) {
  for (int i = 0; i <= static_cast<int>(Format::RGBA8UI); ++i) {
    Texture2D texture(device(), "texture", static_cast<Format>(i), {5, 3});
    std::vector<std::byte> bytes = texture.read().bytes;
    ASSERT_EQ(bytes.size(), 15 * infoOf(texture.format()).texelBytes());
    EXPECT_THAT(bytes, Each(std::byte{0}));
    for (std::size_t j = 0; j < bytes.size(); ++j) bytes[j] = std::byte(8 + j % 101);
    texture.upload(bytes);
    EXPECT_EQ(texture.read().bytes, bytes) << infoOf(texture.format()).name;
  }
}

TEST(Handles, ARegionLandsWhereShadersFetchIt) {
  Texture3D volume(device(), "volume", Format::R32F, {5, 4, 3});
  std::vector<float> block(12);
  std::iota(block.begin(), block.end(), 1.0F);
  const std::int64_t uploaded = device().counters().textureBytesUploaded;
  volume.upload(bytesOf(block), {1, 2, 1}, {3, 2, 2});
  EXPECT_EQ(device().counters().textureBytesUploaded, uploaded + 48);

  const Texture2D slice(device(), "slice", Format::R32F, {5, 4});
  const Buffer choice(device(), "choice", bytesOf(std::array{0, 0, 0, 0, 2}));
  device().dispatch(device().program(kSlice),
                    {{"volume", volume}, {"slice", slice}, {"Choice", choice}, {"spare", slice}},
                    slice.size());
  const Texels texels = slice.read();
  const Texels all = volume.read();
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 5; ++x) {
      EXPECT_EQ(texels.at(x, y).r, x >= 1 && x < 4 && y >= 2 ? 6 + 3 * (y - 2) + x : 0);
      EXPECT_EQ(all.at(x, 8 + y), texels.at(x, y));
    }
  }
}

const ShaderSource kGather{.file = "gather.comp", .text = R"(#version 450
layout(local_size_x = 8) in;
uniform usamplerBuffer row;
layout(std430) buffer Values { ivec4 values[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < values.length()) values[i] = ivec4(texelFetch(row, values[i].x));
})"};

TEST(Handles, ATexelBufferKeepsEachUploadInOrderAndReadsItsNearestTexel) {
  // Several times what is staged at once.
  std::vector<glm::ivec4> texels(1'200'000);
  for (int i = 0; i < std::ssize(texels); ++i) texels[i] = {i, -i, 3 * i, 7};
  TexelBuffer small(device(), "small", texels.size());
  small.upload(bytesOf(texels), 0);
  TexelBuffer large(device(), "large", texels.size() + 1);
  large.copyFrom(small);
  large.upload(bytesOf(std::vector(20'000, glm::ivec4(1))), 0);
  large.upload(bytesOf(glm::ivec4(2)), 0);
  large.upload(bytesOf(glm::ivec4(3)), texels.size());
  std::fill_n(texels.begin(), 20'000, glm::ivec4(1));
  texels.front() = glm::ivec4(2);
  texels.emplace_back(3);

  std::vector<glm::ivec4> places;
  for (int i = -994; i < 1'300'000; i += 997) places.emplace_back(i);
  const Buffer values(device(), "values", bytesOf(places));
  device().dispatch(device().program(kGather), {{"row", large}, {"Values", values}},
                    static_cast<int>(places.size()));
  const std::vector<glm::ivec4> found = values.read<glm::ivec4>();
  for (std::size_t i = 0; i < places.size(); ++i) {
    ASSERT_EQ(found[i], texels[std::clamp(places[i].x, 0, 1'200'000)]) << places[i].x;
  }

  EXPECT_THAT(errorOf([&] { small.upload(bytesOf(glm::ivec4()), small.size()); }),
              HasSubstr("in 'small'"));
  EXPECT_THAT(errorOf([] { TexelBuffer(device(), "vast", std::size_t{1} << 40); }),
              HasSubstr("'vast' would have"));
  const Texture2D flat(device(), "flat", Format::RGBA32UI, {1, 1});
  EXPECT_THAT(errorOf([&] {
                device().dispatch(device().program(kGather), {{"row", flat}, {"Values", values}},
                                  1);
              }),
              HasSubstr("the shader wants a texel buffer"));
}

TEST(Handles, SizesAndRegionsAreChecked) {
  Texture2D texture(device(), "tile", Format::R32UI, {2, 2});
  Buffer buffer(device(), "list", 8);
  EXPECT_THAT(errorOf([&] { texture.upload(bytesOf(1)); }), HasSubstr("take 16 bytes, not 4"));
  EXPECT_THAT(errorOf([&] { texture.upload(bytesOf(1), {2, 0}, {1, 1}); }),
              HasSubstr("do not fit in texture 'tile'"));
  EXPECT_THAT(errorOf([&] { texture.readImage(); }), HasSubstr("'tile' is r32ui"));
  EXPECT_THAT(errorOf([&] { buffer.upload(bytesOf(1), 5); }), HasSubstr("fit in buffer 'list'"));
  EXPECT_THAT(errorOf([] { Texture3D(device(), "atlas", Format::R32F, {1, 1, 1 << 20}); }),
              HasSubstr("'atlas' cannot be 1x1x1048576"));
  EXPECT_THAT(errorOf([] { Buffer(device(), "vast", std::size_t{1} << 50); }),
              HasSubstr("'vast' would have"));
}

TEST(Arguments, MistakesAreNamed) {
  const Texture3D volume(device(), "atlas", Format::R32F, {2, 2, 2});
  const Texture3D labels(device(), "labels", Format::R32UI, {2, 2, 2});
  const Texture2D slice(device(), "flat", Format::R32F, {2, 2});
  const Texture2D wide(device(), "wide", Format::RG32F, {2, 2});
  const Buffer choice(device(), "choice", 20);
  const Buffer stub(device(), "stub", 16);
  const auto errorWith = [&](const Argument& changed) {
    std::vector<Argument> arguments{{"volume", volume}, {"slice", slice}, {"Choice", choice}};
    std::erase_if(arguments, [&](const Argument& other) { return other.name == changed.name; });
    arguments.push_back(changed);
    return errorOf([&] { device().dispatch(device().program(kSlice), arguments, 1); });
  };
  EXPECT_EQ(errorWith({"slice", slice}), "(no error)");
  EXPECT_EQ(errorWith({"volume", choice}),
            "slice.comp: 'choice' cannot be bound to 'volume': the shader wants a texture");
  EXPECT_THAT(errorWith({"Choice", slice}), HasSubstr("wants a buffer"));
  EXPECT_THAT(errorWith({"volume", slice}), HasSubstr("wants a 3D texture"));
  EXPECT_THAT(errorWith({"volume", labels}), HasSubstr("wants floats"));
  EXPECT_THAT(errorWith({"slice", wide}), HasSubstr("wants r32f"));
  EXPECT_THAT(errorWith({"Choice", stub}), HasSubstr("wants 20 bytes"));
  EXPECT_EQ(errorOf([&] { device().dispatch(device().program(kDouble), {{"values", stub}}, 1); }),
            "double.comp: nothing is bound to 'Values'");
}

TEST(Window, ShowsEveryLevelOfEveryChannelAsItIs) {
  Window window({.size = {258, 21}, .vsync = Vsync::Off, .resizable = false});
  Image picture({256, 20});
  Image expected(window.size());
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < 256; ++x) {
      const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
      expected.at(x, y) = picture.at(x, y) = {level(x), level(y - x), level(3 * x + 7 * y)};
    }
  }
  window.draw(Image(window.size(), {255, 255, 255}));
  window.present();
  EXPECT_THAT(doubled(device(), {1}), ElementsAre(2));
  window.draw(picture);
  window.present();
  EXPECT_THAT(doubled(window.device(), {2}), ElementsAre(4));
  // Not presented, so not in the window.
  window.draw(Image({4, 4}));
  EXPECT_TRUE(window.read() == expected);
}

}  // namespace
}  // namespace farfield::gl
