#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/parse.hpp"
#include "golden/capture.hpp"
#include "golden/results.hpp"
#include "golden/store.hpp"

using Json = nlohmann::json;

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(Json& json, const std::optional<Value>& value) {
    json = value ? Json(*value) : Json();
  }
  static void from_json(const Json& json, std::optional<Value>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<Value>());
  }
};

// The library finds these by argument-dependent lookup, so they cannot be in an unnamed namespace.
// NOLINTBEGIN(readability-identifier-naming)
namespace farfield {

void to_json(Json& json, Hash hash) { json = hash.hex(); }
void from_json(const Json& json, Hash& hash) {
  hash.value = parseInteger<std::uint64_t>(json.get<std::string>(), 16).value_or(0);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extent, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PixelBox, left, top, right, bottom)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Difference, expectedSize, actualSize, pixels, largest, box)

namespace golden {

void to_json(Json& json, Status status) { json = nameOf(status); }
void from_json(const Json& json, Status& status) {
  for (int i = 0; i <= static_cast<int>(Status::Removed); ++i) {
    status = static_cast<Status>(i);
    if (json == nameOf(status)) return;
  }
  fail("{} is not a status", json.dump());
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CapturedShot, picture, sameAs, differentFrom, falseClaims, flaws,
                                   mayVary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Capture, probe, driver, shots, error, inexact)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, message, exitStatus)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PictureResult, name, status, expected, actual, difference,
                                   firstChangedPass, staleRecord, notes, objections)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbeResult, name, seconds, driver, error, inexact, log,
                                   pictures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Results, title, shard, plan, probes, problems, commands,
                                   acceptCommand)
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr int kFormat = 1;
constexpr int kDeepest = 16;

std::string versioned(Json json) {
  json["format"] = kFormat;
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class Value, class Check>
Value readVersioned(const std::filesystem::path& file, Check check) {
  const std::string text = readText(file);
  try {
    const Json json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
      if (depth > kDeepest) fail("it is nested too deeply");
      return true;
    });
    if (json.at("format") != kFormat) {
      fail("it has format {}, and this Farfield reads {}", json["format"].dump(), kFormat);
    }
    Value value = json;
    check(value);
    return value;
  } catch (const std::exception& error) {
    failAt({file.string()}, "cannot use these results: {}", error.what());
  }
}

}  // namespace

std::string captureToJson(const Capture& capture) { return versioned(capture); }

Capture readCapture(const std::filesystem::path& file) {
  return readVersioned<Capture>(file, [](const Capture& capture) {
    for (const CapturedShot& shot : capture.shots) checkName(shot.picture);
  });
}

std::string resultsToJson(const Results& results) {
  Json json = results;
  json["exitStatus"] = results.exitStatus();
  json["tally"] = results.tally();
  return versioned(std::move(json));
}

Results readResults(const std::filesystem::path& file) {
  return readVersioned<Results>(file, [](const Results& results) {
    parseShard(fmt::format("{}/{}", results.shard.index, results.shard.count));
    for (const ProbeResult& probe : results.probes) {
      for (const PictureResult& picture : probe.pictures) checkName(picture.name);
    }
  });
}

}  // namespace golden
}  // namespace farfield
