// Each post effect by itself, and two of them in either order.
#include "farfield.hpp"

namespace {

using namespace farfield;

/// Two glowing beads circle a ring.
Scene stage(std::vector<PostEffect> post) {
  const Curve spin{.keys = {{0, 0}, {1, 200}}, .extension = Extension::Continue};
  const ShaderUse bead{"sphere", {{"radius", 0.14}}};
  return {
      .camera = {.position = {0, 1.1, 3.2}, .fov = 45},
      .sky = {"nebula"},
      .nodes =
          {{.rotation = {55, 20, 0}, .scale = 1.7, .field = {"torus"}, .color = {0.9, 0.3, 0.08}},
           {.name = "orbit", .rotation = {0, spin, 20}},
           {.parent = "orbit", .position = {1.3, 0, 0}, .field = bead, .emission = {0.3, 2.5, 5}},
           {.parent = "orbit", .position = {-1.3, 0, 0}, .field = bead, .emission = {5, 0.4, 1.5}}},
      .render = {.fps = 20},
      .post = std::move(post)};
}

ProbeShot shot(std::string name, std::vector<PostEffect> post, PictureNames unlike = "effects.none",
               std::optional<double> time = {}) {
  return {.name = std::move(name),
          .scene = stage(std::move(post)),
          .time = time,
          .differentFrom = std::move(unlike)};
}

}  // namespace

int main(int argc, char** argv) {
  const PostEffect echo{{"echo", {{"decay", 0.03}, {"zoom", 1.6}, {"hue", 150}, {"warp", 0.1}}}};
  const PostEffect temporal{{"temporal", {{"split", {0, 0.1}}}}};
  const PostEffect melt{{"melt", {{"amount", 0.12}}}};
  const PostEffect dither{{"dither", {{"bits", 2}, {"rows", 72}}}};
  return runProbe(
      argc, argv,
      {.name = "effects",
       .size = Extent{256, 144},
       .time = 0.6,
       .shots = {shot("none", {}, {}), shot("echo_early", {echo}, "effects.echo", 0.25),
                 shot("echo", {echo}), shot("temporal_early", {temporal}, "effects.temporal", 0.25),
                 shot("temporal", {temporal}), shot("melt", {melt}),
                 shot("transport", {{{"transport", {{"reach", 0.1}}}}}),
                 shot("chroma", {{{"chroma", {{"spread", 0.05}}}}}),
                 shot("palette", {{.effect = {"palette", {{"speed", 0.1}}}, .colors = {"acid"}}}),
                 shot("dither", {dither}),
                 shot("blue_noise", {{{"dither", {{"bits", 2}, {"blue_noise", 1}}}}}),
                 shot("bloom", {{{"bloom", {{"amount", 0.8}}}}}),
                 shot("vignette", {{{"vignette", {{"amount", 1}, {"start", 0.2}, {"end", 0.9}}}}}),
                 shot("exposure", {{{"exposure", {{"stops", 1.5}, {"saturation", 0.4}}}}}),
                 shot("melt_then_dither", {melt, dither}),
                 shot("dither_then_melt", {dither, melt}, "effects.melt_then_dither")}});
}
