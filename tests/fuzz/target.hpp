#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace farfield::fuzz {

/// Each fuzzer defines this. Throwing a farfield::Error is a refusal, which is fine. Any other
/// exception is a finding.
void tryInput(std::string_view input);

/// A broken promise is a finding too.
void require(bool holds, std::string_view promise);

/// Puts a file in a folder that lasts as long as the process, and returns its path.
std::filesystem::path writeScratch(std::string_view name, std::string_view bytes);

}  // namespace farfield::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
