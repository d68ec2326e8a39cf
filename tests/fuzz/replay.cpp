// Stands in for libFuzzer in an ordinary build: tries each file in a folder, and fails if any is
// refused. A seed that is refused would lead a fuzzer nowhere.

#include "core/error.hpp"
#include "core/files.hpp"
#include "fuzz/target.hpp"

int main(int argc, char** argv) try {
  if (argc != 2 || std::filesystem::is_empty(argv[1])) farfield::fail("name a folder of inputs");
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(argv[1])) {
    fmt::print(stderr, "{}\n", file.string());
    farfield::fuzz::tryInput(farfield::readFile(file));
  }
  return farfield::kExitSuccess;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return farfield::kExitError;
}
