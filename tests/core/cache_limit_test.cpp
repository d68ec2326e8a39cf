#include "core/cache_limit.hpp"

#include <gtest/gtest.h>

#include <chrono>

#include "core/disk_cache.hpp"
#include "core/draft.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

void setAge(const fs::path& file, int days) {
  fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::days(days));
}

TEST(CacheLimit, TheLeastRecentlyUsedGoFirstAndOtherFilesStay) {
  const test::ScratchFolder folder;
  const test::ScratchFolder elsewhere;
  const Hash oldest = hashOf("oldest");
  DiskCache(elsewhere.path()).store(oldest, "still wanted");
  setAge(folder.write(oldest.hex(), readFile(elsewhere / oldest.hex())), 9);
  // Sparse, so they take no room.
  const auto addLarge = [&](const std::string& name, int age) {
    const fs::path file = folder.write(name, "");
    fs::resize_file(file, kCacheLimitBytes * 2 / 5);
    setAge(file, age);
    return file;
  };
  const fs::path newer = addLarge(Hash{1}.hex(), 1);
  const fs::path older = addLarge(Hash{2}.hex(), 3);
  const fs::path middle = addLarge(Hash{3}.hex(), 2);
  const fs::path foreign = addLarge("sixteen-letters.", 20);
  const fs::path abandoned = folder.write(draftName(), "half an entry");

  const DiskCache cache(folder.path());
  ASSERT_EQ(cache.load(oldest), "still wanted");
  cache.store(hashOf("new"), "value");
  EXPECT_EQ(cache.load(oldest), "still wanted");
  EXPECT_EQ(cache.load(hashOf("new")), "value");
  for (const fs::path& kept : {newer, middle, foreign}) EXPECT_TRUE(fs::exists(kept)) << kept;
  for (const fs::path& gone : {older, abandoned}) EXPECT_FALSE(fs::exists(gone)) << gone;
}

TEST(CacheLimit, TheFolderStaysNearlyFullAndNeverOverflows) {
  constexpr std::uintmax_t kLimit = 16'000;
  const test::ScratchFolder folder;
  std::uintmax_t written = 0;
  for (std::uint64_t i = 0; i < 300; ++i) {
    const std::string entry(1 + i * 37 % 400, 'x');
    makeRoom(folder.path(), entry.size(), kLimit);
    folder.write(Hash{i}.hex(), entry);
    written += entry.size();
    std::uintmax_t total = 0;
    for (const auto& file : fs::directory_iterator(folder.path())) total += file.file_size();
    ASSERT_LE(total, kLimit);
    ASSERT_GE(total, std::min(written, kLimit * 9 / 10));
  }
}

}  // namespace
}  // namespace farfield
