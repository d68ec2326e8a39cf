#include "gl/conformance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "gl/driver_trials.hpp"
#include "shader/cache_entry.hpp"

namespace farfield::gl {

void fields(auto& archive, OperationVerdict& value) {
  archive(value.name, value.cases, value.mismatches, value.example);
}

namespace {

constexpr int kSeededCases = 1024;
constexpr int kRandomExpressions = 32;
/// A driver's compile time grows faster than a shader does.
constexpr std::size_t kOperationsPerShader = 16;

std::string describe(std::uint32_t bits) {
  return fmt::format("{:#010x} ({})", bits, std::bit_cast<float>(bits));
}

}  // namespace

bool Conformance::isExact() const { return inexactOperations().empty(); }

std::string Conformance::inexactOperations() const {
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> names;
  for (const OperationVerdict& each : operations) {
    if (each.mismatches != 0) names.push_back(each.name);
  }
  if (names.size() <= kMostNamed) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(std::span(names).first(kMostNamed), ", "),
                     names.size() - kMostNamed);
}

Conformance checkOperations(Device& device, std::span<const suite::Operation> operations,
                            std::span<const suite::Case> cases, const CompileOptions& options) {
  Conformance result;
  while (!operations.empty()) {
    const auto batch = operations.first(std::min(operations.size(), kOperationsPerShader));
    operations = operations.subspan(batch.size());
    const std::vector<std::uint32_t> expected = suite::evaluate(batch, cases);
    const std::vector<std::uint32_t> actual = runSuite(device, batch, cases, options);

    std::size_t at = 0;
    for (const suite::Operation& operation : batch) {
      if (result.operations.empty() || result.operations.back().name != operation.name) {
        result.operations.push_back({operation.name});
      }
      OperationVerdict& verdict = result.operations.back();
      for (const suite::Case& words : cases) {
        ++verdict.cases;
        if (actual[at] != expected[at] && verdict.mismatches++ == 0) {
          verdict.example = fmt::format("{} gives {}, not {}, for x = {}, y = {}, z = {}, w = {}",
                                        operation.expression, describe(actual[at]),
                                        describe(expected[at]), describe(words[0]),
                                        describe(words[1]), describe(words[2]), describe(words[3]));
        }
        ++at;
      }
    }
  }
  return result;
}

Conformance checkConformance(Device& device, Math math, const DiskCache& cache) {
  const Hash key =
      driverKey(device).then(bytesOf(device.traits())).then("conformance").then(bytesOf(math));
  return {
      compileCached<std::vector<OperationVerdict>>(cache, key, SourceFiles(), [&](SourceFiles&) {
        std::vector<suite::Operation> all = suite::operations();
        std::ranges::copy(suite::randomExpressions(1, kRandomExpressions), std::back_inserter(all));
        return checkOperations(device, all, suite::cases(kSeededCases), {math, device.traits()})
            .operations;
      })};
}

}  // namespace farfield::gl
