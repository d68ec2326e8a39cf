#include "golden/capture.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "golden/store.hpp"
#include "golden/text.hpp"
#include "image/png.hpp"
#include "image/texel_view.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

/// Where the first NaN is, or nothing.
std::string findNan(const Picture& picture) {
  for (const auto& [pass, resource, texels] : picture.passes) {
    if (const auto at = firstNan(texels)) {
      return fmt::format("pass {} wrote NaN to {} at ({}, {})", pass, resource, at->x, at->y);
    }
  }
  for (int y = 0; y < picture.depth.size().height; ++y) {
    for (int x = 0; x < picture.depth.size().width; ++x) {
      if (std::isnan(picture.depth.at(x, y))) return fmt::format("depth is NaN at ({}, {})", x, y);
    }
  }
  return {};
}

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string pictureName(const Probe& probe, const ProbeShot& shot) {
  return shot.name.empty() ? probe.name : probe.name + "." + shot.name;
}

Picture drawShot(const Probe& probe, const ProbeShot& shot, Stage& stage) {
  const Scene& scene = shot.scene ? *shot.scene : probe.scene;
  const Extent size =
      shot.size.value_or(probe.size.value_or(scene.render.size.value_or(Shot{}.size)));
  const Shot request{.size = size, .time = shot.time.value_or(probe.time), .capturePasses = true};
  if (shot.draw) return shot.draw(stage, request);
  return probe.draw && !shot.scene ? probe.draw(stage, request) : stage.render(scene, request);
}

CapturedShot inspect(const Probe& probe, const ProbeShot& shot, const Picture& picture) {
  CapturedShot captured{
      .picture = pictureName(probe, shot),
      .sameAs = joined(probe.sameAs.names, shot.sameAs.names),
      .differentFrom = joined(probe.differentFrom.names, shot.differentFrom.names),
      .flaws = flawsOf(picture, {.flat = probe.allow.flat || shot.allow.flat,
                                 .nan = probe.allow.nan || shot.allow.nan}),
      .mayVary = probe.allow.unrepeatable || shot.allow.unrepeatable};
  for (const auto& [claim, holds] : joined(probe.expect, shot.expect)) {
    if (!holds) fail("the expectation '{}' has no function", claim);
    if (!holds(picture)) captured.falseClaims.push_back(claim);
  }
  return captured;
}

void dumpPasses(const Picture& picture, const fs::path& folder) {
  int index = 0;
  for (const auto& [pass, resource, texels] : picture.passes) {
    std::string file = fmt::format("{:02}-{}-{}.png", ++index, pass, resource);
    std::ranges::replace(file, '/', '_');
    writePng(folder / file, viewOf(texels));
  }
}

void captureShots(const Probe& probe, const Options& options, Stage& stage, Capture& capture) {
  const std::vector<ProbeShot> only(1);
  const OutFolder out(capture.folder);
  std::set<std::string> names;
  for (const ProbeShot& shot : probe.shots.empty() ? only : probe.shots) {
    const std::string name = pictureName(probe, shot);
    checkName(name);
    if (!names.insert(name).second) fail("two shots are called '{}'", shot.name);

    const Picture picture = drawShot(probe, shot, stage);
    writePng(out.actual.picture(name), picture.color);
    out.actual.writeRecord(name, recordOf(picture));
    if (options.dumpPasses) dumpPasses(picture, out.passes / name);
    capture.shots.push_back(inspect(probe, shot, picture));
  }
}

}  // namespace

std::vector<std::string> flawsOf(const Picture& picture, const Allowances& allow) {
  std::vector<std::string> flaws;
  if (const std::string nan = allow.nan ? "" : findNan(picture); !nan.empty()) {
    flaws.push_back(nan + " (if that is meant, allow 'nan')");
  }
  if (!allow.flat && isFlat(picture.color)) {
    flaws.emplace_back("the picture is one flat colour (if that is meant, allow 'flat')");
  }
  return flaws;
}

Capture captureHere(const Probe& probe, const Options& options, const fs::path& folder) {
  Capture capture{.probe = probe.name, .folder = folder};
  Stage stage(options.device);
  try {
    captureShots(probe, options, stage, capture);
  } catch (const std::exception& error) {
    capture.error = error.what();
    capture.inexact = dynamic_cast<const InexactDriver*>(&error) != nullptr;
  }
  capture.driver = stage.driver();
  return capture;
}

}  // namespace farfield::golden
