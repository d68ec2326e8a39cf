#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "bench/measure.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/help.hpp"
#include "core/files.hpp"
#include "image/png.hpp"
#include "scene/scene_file.hpp"

namespace farfield::cli {
namespace {

using Json = nlohmann::ordered_json;

struct BenchFlags {
  std::vector<std::string> names;
  std::string size = "640x360";
  int frames = 5;
  std::optional<std::string> check;
  std::optional<std::string> json;
  std::optional<std::string> pictures;
  std::string device;
};

std::vector<bench::Workload> workloadsNamed(const std::vector<std::string>& names) {
  std::vector<bench::Workload> standard = bench::standardWorkloads();
  if (names.empty()) return standard;
  std::vector<bench::Workload> chosen;
  for (const std::string& name : names) {
    const auto isPart = [&](const bench::Workload& workload) {
      return ("_" + workload.name + "_").find("_" + name + "_") != std::string::npos;
    };
    if (std::ranges::any_of(standard, isPart)) {
      std::ranges::copy_if(standard, std::back_inserter(chosen), isPart);
    } else {
      chosen.push_back({std::filesystem::path(name).stem(), loadScene(name)});
    }
  }
  return chosen;
}

void print(const bench::Measurement& result) {
  fmt::print("{}: {:.2f} ms, {:.2f}x native's time", result.name, result.exact,
             result.exact / result.native);
  if (result.baseline) {
    fmt::print(", {:.2f}x the speed of the baseline's {:.2f} ms", *result.baseline / result.exact,
               *result.baseline);
  }
  if (result.quality) {
    fmt::print(
        "\n  PSNR {:.2f} dB, the baseline's {:.2f}; {:.3f}% of pixels see further, "
        "{:.3f}% lose a surface",
        result.quality->psnr, result.quality->baselinePsnr, 100 * result.quality->furtherShare,
        100 * result.quality->lostShare);
  }
  fmt::print("\n  {:.1f} steps a ray, {:.0f} MB written\n ", result.stepsPerRay, result.megabytes);
  for (const gl::PassTime& pass : result.passes) {
    fmt::print(" {} {:.2f}", pass.pass, pass.milliseconds);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

Json jsonOf(const bench::Measurement& result) {
  Json json{{"name", result.name},           {"exact_ms", result.exact},
            {"native_ms", result.native},    {"steps_per_ray", result.stepsPerRay},
            {"megabytes", result.megabytes}, {"passes", Json::array()}};
  for (const gl::PassTime& pass : result.passes) {
    json["passes"].push_back({{"name", pass.pass}, {"ms", pass.milliseconds}});
  }
  if (result.baseline) json["baseline_ms"] = *result.baseline;
  if (result.quality) {
    json["psnr"] = result.quality->psnr;
    json["baseline_psnr"] = result.quality->baselinePsnr;
    json["further_share"] = result.quality->furtherShare;
    json["lost_share"] = result.quality->lostShare;
  }
  return json;
}

int runBench(const BenchFlags& flags) {
  bench::Settings settings{.size = parseExtent(flags.size), .frames = flags.frames};
  if (flags.check) settings.checkSize = parseExtent(*flags.check);
  const std::vector<bench::Workload> workloads = workloadsNamed(flags.names);
  gl::Device device(gl::DeviceChoice::parse(flags.device));
  fmt::print("{} at {}\n", device.driver().renderer, flags.size);

  Json json{{"driver", device.driver().renderer}, {"size", flags.size}};
  double logSum = 0;
  int races = 0;
  for (const bench::Workload& workload : workloads) {
    const bench::Measurement result = bench::measure(device, workload, settings);
    print(result);
    if (workload.subject && !result.baseline) {
      fmt::print("  no race: this driver would cut the baseline's loops short\n");
    }
    json["workloads"].push_back(jsonOf(result));
    if (flags.json) {
      writeFileAtomically(*flags.json,
                          json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    }
    if (flags.pictures && result.quality) {
      writePng(std::filesystem::path(*flags.pictures) / (result.name + ".png"),
               result.quality->sheet);
    }
    if (result.baseline && workload.subject->balls.empty()) {
      logSum += std::log(*result.baseline / result.exact);
      ++races;
    }
  }
  if (races > 1) {
    fmt::print("fractals: {:.2f}x the baseline's speed (geometric mean)\n",
               std::exp(logSum / races));
  }
  return kExitSuccess;
}

}  // namespace

void addBenchCommand(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<BenchFlags>();
  CLI::App* command = app.add_subcommand("bench", "Time frames, and race a textbook raymarcher");
  command->add_option("WORKLOAD", flags->names,
                      "Scene files, or words of the standard workloads' names; by default all");
  command->add_option("--size", flags->size, "Of the timed frames")
      ->type_name("WxH")
      ->capture_default_str();
  command->add_option("--frames", flags->frames, "How many, spread over the first second")
      ->type_name("N")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  CLI::Option* check =
      command->add_option("--check", flags->check, "Compare pictures this size with a reference")
          ->type_name("WxH");
  command->add_option("--pictures", flags->pictures, "Save ours, the baseline's and the reference")
      ->type_name("FOLDER")
      ->needs(check);
  command->add_option("--json", flags->json, "Save the figures")->type_name("OUT.json");
  addDeviceFlag(*command, flags->device);
  command->footer(examples({"bench menger --size 320x180", "bench ring.toml --json figures.json"},
                           "performance"));
  command->callback([&action, flags] { action = [flags] { return runBench(*flags); }; });
}

}  // namespace farfield::cli
