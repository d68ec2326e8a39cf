// What is drawn must reach a real window unchanged. Also prints the display's rate with next to no
// work in a frame: if that is low, the display is slow and not the scene.

#include <algorithm>
#include <chrono>

#include "farfield.hpp"

namespace {

using namespace farfield;

// A test card in integers alone. A flip moves the sun, a shift loses a side of the border, a
// swap of channels reorders the ramps, and a gamma curve bends them.
constexpr const char* kTestCard = R"(#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8ui) writeonly uniform uimage2D card;

const ivec2 kSize = ivec2(384, 216);
const int kShore = 160;

ivec3 blend(ivec3 from, ivec3 to, int part, int whole) {
  part = clamp(part, 0, whole);
  return (from * (whole - part) + to * part) / whole;
}

// A wave of parabolas, from -height to height.
int wave(int x, int period, int height) {
  int along = x % period;
  int rise = 4 * height * along * (period - along) / (period * period);
  return x / period % 2 == 0 ? rise : -rise;
}

ivec3 landscape(ivec2 p) {
  ivec3 color = blend(ivec3(24, 22, 72), ivec3(204, 78, 118), p.y, 70);
  color = blend(color, ivec3(255, 196, 112), p.y - 55, 60);
  ivec2 fromSun = p - ivec2(268, 78);
  int squared = fromSun.x * fromSun.x + fromSun.y * fromSun.y;
  color = blend(color, ivec3(255, 214, 150), 3600000 / (squared + 900), 4000);
  color = blend(color, ivec3(255, 246, 214), 26 * 26 - squared, 52);
  if (p.y < 44 && (p.x * p.x * 31 + p.y * p.y * 57 + p.x * p.y * 13) % 419 == 7) color += 110;

  for (int ridge = 0; ridge < 4; ++ridge) {
    int sixteenths = (100 + 14 * ridge) * 16 + wave(p.x + 61 * ridge, 83 + 17 * ridge, 170) +
                     wave(p.x + 23 * ridge, 31 + 4 * ridge, 44);
    ivec3 hill = blend(ivec3(172, 84, 124), ivec3(22, 26, 66), ridge, 3);
    color = blend(color, hill, p.y * 16 - sixteenths, 16);
  }
  return min(color, 255);
}

ivec3 scales(ivec2 p) {
  const ivec3 kPaper = ivec3(14, 16, 40);
  ivec2 inside = p - ivec2(16, kShore + 8);
  if (inside.x < 0 || inside.y < 0 || inside.y >= 40) return kPaper;
  int row = inside.y / 10;
  if (inside.x < 256) return inside.x * (row == 3 ? ivec3(1) : ivec3(equal(ivec3(row), ivec3(0, 1, 2))));
  // Shown pixel for pixel on an sRGB screen, all three squares look as bright as their centres.
  int square = (inside.x - 264) / 30;
  ivec2 within = ivec2((inside.x - 264) % 30, inside.y);
  if (inside.x < 264 || square > 2 || within.x >= 28) return kPaper;
  if (all(lessThan(abs(2 * within - ivec2(27, 39)), ivec2(12, 20)))) return ivec3(188);
  return ivec3((square == 0 ? p.x : square == 1 ? p.x + p.y : p.y) % 2 * 255);
}

void main() {
  ivec2 p = ivec2(gl_GlobalInvocationID.xy);
  ivec3 color = p.y < kShore ? landscape(p) : scales(p);
  if (p.x == 0) color = ivec3(255, 96, 96);
  if (p.x == kSize.x - 1) color = ivec3(96, 200, 255);
  if (p.y == 0) color = ivec3(255, 214, 96);
  if (p.y == kSize.y - 1) color = ivec3(96, 230, 160);
  imageStore(card, p, uvec4(color, 255));
})";

void printRate(gl::Window& window, const gl::Texture2D& card) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double> elapsed{};
  int frames = 0;
  for (; frames < 60 && elapsed.count() < 0.2; ++frames) {
    window.draw(card);
    window.present();
    window.device().finish();
    elapsed = Clock::now() - start;
  }
  fmt::print("present: {} frames at {:.0f} a second\n", frames, frames / elapsed.count());
}

Picture drawInWindow(Stage& stage, const Shot& shot) {
  gl::Window window({.title = "present", .size = shot.size, .resizable = false});
  gl::Device& device = window.device();
  stage.vet(device);

  const gl::Texture2D card(device, "card", Format::RGBA8UI, shot.size);
  device.dispatch(device.program({.file = "test card", .text = kTestCard}), {{"card", card}},
                  shot.size);
  // The first frame pays for compiling.
  window.draw(card);
  window.present();
  printRate(window, card);
  return {.color = window.read(), .passes = {{"card", "card", card.read()}}};
}

bool windowShowsTheCard(const Picture& picture) {
  return std::ranges::equal(gl::bytesOf(picture.color.pixels()), picture.passes[0].texels.bytes);
}

}  // namespace

int main(int argc, char** argv) {
  return runProbe(argc, argv,
                  {.name = "present",
                   .size = Extent{384, 216},
                   .expect = {{"the window shows the bytes that were drawn", windowShowsTheCard}},
                   .draw = drawInWindow});
}
