#include "fuzz/target.hpp"

#include <fstream>

#include "core/error.hpp"
#include "support/paths.hpp"

namespace farfield::fuzz {

void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error(fmt::format("broken promise: {}", promise));
}

std::filesystem::path writeScratch(std::string_view name, std::string_view bytes) {
  static const test::ScratchFolder folder;
  // Waiting for the disk, as an atomic write does, would take longer than trying the input.
  std::filesystem::remove(folder / name);
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

}  // namespace farfield::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    farfield::fuzz::tryInput({reinterpret_cast<const char*>(data), size});
  } catch (const farfield::Error& error) {
    farfield::fuzz::require(!error.cause().empty(), "a refusal gives its cause");
  }
  return 0;
}
