#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/denormals.hpp"
#include "core/disk_cache.hpp"
#include "core/extent.hpp"
#include "core/files.hpp"
#include "core/host_math.hpp"
#include "core/names.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;
using test::errorOf;
using test::ScratchFolder;
using testing::HasSubstr;

TEST(Errors, NameFileLineAndCause) {
  EXPECT_EQ(errorOf([] { failAt({"a.toml", 3}, "bad {}", 7); }), "a.toml:3: bad 7");
  EXPECT_EQ(errorOf([] { failAt({"a.toml"}, "bad"); }), "a.toml: bad");
  EXPECT_EQ(errorOf([] { fail("bad"); }), "bad");
}

TEST(Files, TextIsTheSameHoweverItWasSaved) {
  const ScratchFolder folder;
  EXPECT_EQ(readText(folder.write("windows", "\xEF\xBB\xBFx\r\ny\r\n")), "x\ny\n");
  EXPECT_EQ(readText(folder.write("old mac", "x\ry\r")), "x\ny\n");
  const fs::path wide = folder.write("wide", std::string_view("\xFF\xFEx\0", 4));
  EXPECT_THAT(errorOf([&] { readText(wide); }), HasSubstr("save it as UTF-8"));
}

TEST(Files, ReadingNamesTheCause) {
  const ScratchFolder folder;
  EXPECT_THAT(errorOf([&] { readFile(folder / "gone"); }), HasSubstr("gone: cannot read: No such"));
  EXPECT_THAT(errorOf([&] { readFile(folder.path()); }), HasSubstr("not a regular file"));
  EXPECT_THAT(errorOf([&] { readFile(folder.write("big", "12345"), 4); }), HasSubstr("limit is 4"));
}

TEST(Files, WritingCreatesFoldersAndLeavesNoDraft) {
  const ScratchFolder folder;
  folder.write("a/b/file", "old");
  EXPECT_EQ(readFile(folder.write("a/b/file", "new")), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "a/b"), {}), 1);
  EXPECT_THAT(errorOf([&] { folder.write("a/b/file/c", ""); }), HasSubstr("cannot write"));
  EXPECT_THAT(errorOf([&] { folder.write("a/b", ""); }), HasSubstr("not a regular file"));
}

TEST(Files, WritingGoesThroughALink) {
  const ScratchFolder folder;
  fs::create_symlink(folder.write("file", "old"), folder / "link");
  folder.write("link", "new");
  EXPECT_EQ(readFile(folder / "file"), "new");
}

TEST(DiskCache, EveryDamagedByteIsAMiss) {
  const ScratchFolder folder;
  const DiskCache cache(folder.path());
  const Hash key = hashOf("key");
  cache.store(key, "two\nlines");
  ASSERT_EQ(cache.load(key), "two\nlines");

  const std::string entry = readFile(folder / key.hex());
  for (std::size_t i = 0; i < entry.size(); ++i) {
    std::string damaged = entry;
    damaged[i] ^= 1;
    folder.write(key.hex(), damaged);
    EXPECT_EQ(cache.load(key), std::nullopt) << "flipped byte " << i;
    folder.write(key.hex(), entry.substr(0, i));
    EXPECT_EQ(cache.load(key), std::nullopt) << "cut at " << i;
  }
}

TEST(DiskCache, AFolderThatCannotBeWrittenIsAMiss) {
  const ScratchFolder folder;
  const DiskCache cache(folder.write("file", "") / "cache");
  cache.store(hashOf("key"), "value");
  EXPECT_EQ(cache.load(hashOf("key")), std::nullopt);
}

TEST(Hash, PiecesDoNotRunTogether) { EXPECT_NE(hashOf("ab").then("c"), hashOf("a").then("bc")); }

TEST(HostMath, RightAnglesAreExactAndOthersAgreeWithLibm) {
  EXPECT_EQ(host::sinCosDegrees(180).sin, 0);
  EXPECT_EQ(host::sinCosDegrees(-270).cos, 0);
  EXPECT_EQ(host::sinCosDegrees(360e9 + 90).sin, 1);
  EXPECT_NEAR(host::tanDegrees(27.5), std::tan(27.5 * std::numbers::pi / 180), 1e-15);
  EXPECT_NEAR(host::exp2(0.5), std::numbers::sqrt2, 1e-15);
}

TEST(Denormals, AreFlushedOnlyInsideTheScope) {
  const volatile float tiny = 1e-20F;
  volatile float product = 1;
  {
    const FlushDenormals flush;
    product = tiny * tiny;
  }
  EXPECT_EQ(product, 0);
  EXPECT_GT(tiny * tiny, 0);
}

TEST(Extent, ParsesOnlyWholeSizesWithinTheLimit) {
  EXPECT_EQ(parseExtent("640X360"), (Extent{640, 360}));
  for (const char* bad : {"640", "0x1", "-4x4", "4x4x4", "4.5x4", "16385x1", "x", ""}) {
    EXPECT_THAT(errorOf([&] { parseExtent(bad); }), HasSubstr("not a size")) << bad;
  }
}

TEST(Names, SuggestsTheClosestOrListsAll) {
  const std::vector<std::string> known{"box", "sphere", "torus"};
  EXPECT_EQ(didYouMean("Shpere", known), "; did you mean 'sphere'?");
  EXPECT_EQ(didYouMean("teapot", known), "; did you mean one of box, sphere, torus?");
  EXPECT_EQ(didYouMean("teapot", {}), "");
}

}  // namespace
}  // namespace farfield
