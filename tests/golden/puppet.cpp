// A probe that paints its own picture. Tests link to it as NAME_probe, and say in NAME_probe.txt
// what it does: one order a line, each a word and perhaps an argument.
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>

#include "golden/probe.hpp"
#include "golden/text.hpp"

namespace farfield {
namespace {

using Orders = std::map<std::string, std::string>;

int numberOf(const Orders& orders, const std::string& word) {
  return orders.contains(word) ? std::stoi(orders.at(word)) : 0;
}

PassOutput passOf(const std::string& name, float value) {
  Texels texels{Format::R32F, {2, 1}, std::vector<std::byte>(8)};
  std::memcpy(&texels.bytes[4], &value, sizeof value);
  return {name, "output", texels};
}

void misbehave(const Orders& orders) {
  if (orders.contains("say")) std::fprintf(stderr, "%s\n", orders.at("say").c_str());
  if (orders.contains("crash")) std::abort();
  if (orders.contains("hang")) pause();
  if (orders.contains("throw")) fail("{}", orders.at("throw"));
  if (orders.contains("inexact")) throw InexactDriver("this driver fails the conformance test");
}

/// Red is 10 x and green is 10 y. "spot N" adds N to the blue of the pixels from (3, 2) to (5, 3),
/// in the second of three passes; "march N" changes the first pass and no pixel.
Picture paint(const Orders& orders, const Shot& shot) {
  misbehave(orders);
  Picture picture{Image(shot.size), Grid<float>(shot.size, 0.5F)};
  const int spot = numberOf(orders, "spot") + static_cast<int>(shot.time);
  for (int y = 0; y < shot.size.height && !orders.contains("flat"); ++y) {
    for (int x = 0; x < shot.size.width; ++x) {
      const bool inSpot = x >= 3 && x <= 5 && y >= 2 && y <= 3;
      picture.color.at(x, y) = {static_cast<std::uint8_t>(10 * x),
                                static_cast<std::uint8_t>(10 * y),
                                static_cast<std::uint8_t>(inSpot ? spot : 0),
                                static_cast<std::uint8_t>(255 - numberOf(orders, "sheer"))};
    }
  }
  if (orders.contains("vary")) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    std::memcpy(static_cast<void*>(picture.color.pixels().data()), &now, sizeof now);
  }
  const float march = orders.contains("nan") ? NAN : static_cast<float>(numberOf(orders, "march"));
  picture.passes = {passOf("march", march), passOf("shade", static_cast<float>(spot)),
                    passOf("tone map", static_cast<float>(spot))};
  return picture;
}

Probe probeOf(const std::string& program) {
  Orders orders;
  std::ifstream file(program + ".txt");
  for (std::string word, rest; file >> word && std::getline(file, rest);) {
    orders[word] = rest.empty() ? rest : rest.substr(1);
  }
  const auto textOf = [&](const char* word) { return orders.contains(word) ? orders[word] : ""; };

  const std::string name = std::filesystem::path(program).filename();
  Probe probe{
      .name = orders.contains("name") ? orders["name"] : name.substr(0, name.rfind('_')),
      .size = parseExtent(orders.contains("size") ? orders["size"] : "16x9"),
      .allow = {textOf("allow") == "flat", textOf("allow") == "nan", textOf("allow") == "vary"},
      .draw = [orders](Stage& stage, const Shot& shot) {
        // No driver is exact in its own operations.
        if (orders.contains("native")) stage.vet(stage.device(), Math::Native);
        return paint(orders, shot);
      }};
  probe.sameAs.names = golden::split(textOf("same"), ' ');
  probe.differentFrom.names = golden::split(textOf("different"), ' ');
  if (orders.contains("depth")) {
    const float depth = std::stof(orders["depth"]);
    probe.expect = {{"the corner is that deep",
                     [depth](const Picture& picture) { return picture.depth.at(0, 0) == depth; }}};
  }
  for (const std::string& shot : golden::split(textOf("shots"), ' ')) {
    probe.shots.push_back({.name = shot, .time = static_cast<double>(probe.shots.size())});
  }
  return probe;
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) {
  return farfield::runProbe(argc, argv, [&] { return farfield::probeOf(argv[0]); });
}
