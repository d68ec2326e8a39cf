#include "render/post_chain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "core/error.hpp"
#include "image/blue_noise.hpp"
#include "render/timeline.hpp"

namespace farfield {
namespace {

constexpr std::size_t kMaxEffectsInPass = 8;
/// The pyramid halves the picture until it has no more rows than this.
constexpr int kLastLevelRows = 3;
/// A baked map has at least this many texels across an effect's `size`, or one for each pixel.
constexpr float kMapTexelsInSize = 128;
constexpr int kLargestMapShift = 3;

/// Laid out as shaders/passes/post.comp reads it.
struct PostBlock {
  struct Step {
    Slot arguments{};
    Slot colors{};
    int colorCount = 0;
    float mix = 1;
  };

  glm::vec2 resolution{0};
  glm::vec2 texel{0};
  glm::ivec2 written{0};
  float aspect = 1;
  float deltaTime = 0;
  float exposure = 1;
  int level = 0;
  int hasHistory = 0;
  int hasCoarser = 0;
  int mapShift = 0;
  float mapStep = 1;
  glm::vec2 padding{0};
  std::array<Step, kMaxEffectsInPass> steps;
};

struct Layer {
  graph::Texture texture;
  Extent size;
};

/// One run of post.comp, while its steps are gathered.
struct PendingPass {
  Extent size;
  int level = 0;
  std::optional<Layer> coarser;
  /// It reads `map`, or bakes it, with a texel for every 2^mapShift pixels along a side.
  std::optional<Layer> map;
  bool bakesMap = false;
  int mapShift = 0;
  std::vector<std::string> names;
  std::vector<PostBlock::Step> steps;
  std::string history;
  std::vector<PluginLink> links;
  std::string statements;
  /// The last step left `color` with more bits than a store would.
  bool isUnrounded = false;
  /// The history holds the result too, as long as no step follows.
  bool endsInHistory = false;

  void roundAsStored() {
    if (std::exchange(isUnrounded, false)) statements += "roundAsStored();\n";
  }

  /// A map's texels lie on pixels, and there is one beyond every pixel.
  Extent written() const {
    if (!bakesMap) return size;
    return {((size.width - 1) >> mapShift) + 2, ((size.height - 1) >> mapShift) + 2};
  }
};

std::string nameOf(const PosedEffect& effect) {
  return std::filesystem::path(effect.plugin->file).stem().string();
}

bool readsMap(const PosedEffect& effect) { return effect.plugin->calls("vec4 bakedMap()"); }

int mapShiftOf(const PosedEffect& effect, const Parameters& parameters, int rows) {
  const auto size = std::ranges::find(effect.plugin->parameters, "size", &Parameter::name);
  if (!effect.plugin->defines("vec4 bakeMap(vec2)") || size == effect.plugin->parameters.end()) {
    failAt({effect.plugin->file}, "`bakedMap` needs `vec4 bakeMap(vec2)` and a parameter `size`");
  }
  const auto slot = static_cast<Slot>(static_cast<int>(effect.arguments) + size->offset / 4);
  const float pixels = std::abs(parameters[slot][size->offset % 4]) * static_cast<float>(rows);
  int shift = 0;
  while (shift < kLargestMapShift && pixels >= std::ldexp(kMapTexelsInSize, shift + 1)) ++shift;
  return shift;
}

/// Gathers steps into one pass for as long as each needs only its own pixel of the one before.
class Chain {
 public:
  Chain(const FrameBuilder& builder, const Lit& lit, graph::Texture gbuffer,
        const PostRequest& request, PostMemory& memory, Finished& finished)
      : builder_(builder),
        depth_(lit.depth),
        gbuffer_(gbuffer),
        request_(request),
        memory_(memory),
        finished_(finished),
        latest_{lit.radiance, request.size},
        pending_{.size = request.size} {}

  void add(double span) {
    bool toneMapped = builder_.scene.render.view != View::Color;
    for (const PosedEffect& effect : builder_.posed.effects) {
      if (!effect.isOnAt(builder_.time)) continue;
      if (effect.toneMapped && !std::exchange(toneMapped, true)) {
        addToneMap();
        pending_.statements += "color = finite(color);\n";
        pending_.isUnrounded = true;
        pending_.names.emplace_back("tone map");
      }
      addEffect(effect, span);
    }
    if (!toneMapped) addToneMap();
    resize(request_.size);
    if (builder_.scene.render.view != View::Color) finished_.light = latest_.texture;
    pending_.names.emplace_back("present");
    pending_.roundAsStored();
    pending_.statements += "present();\n";
    finished_.picture =
        addPass(pending_, latest_)
            .create("picture", {Format::RGBA8UI, graph::Size::fixed(request_.size)});
  }

 private:
  void addToneMap() {
    resize(request_.size);
    if (request_.keepLight) {
      flush();
      // An empty pass, for its enlarging.
      if (latest_.size != request_.size) {
        finished_.light = store({.size = request_.size, .names = {"enlarge"}}, latest_).texture;
      } else {
        finished_.light = latest_.texture;
      }
    }
    pending_.roundAsStored();
    pending_.endsInHistory = false;
    pending_.statements += "mapTones();\n";
  }

  void addEffect(const PosedEffect& effect, double span) {
    const int by = effect.downscale;
    resize({(request_.size.width + by - 1) / by, (request_.size.height + by - 1) / by});
    if (!request_.fuse || effect.readsOtherPixels() || effect.hasPyramid() || readsMap(effect) ||
        (effect.keepsHistory() && !pending_.history.empty()) ||
        pending_.steps.size() == kMaxEffectsInPass) {
      flush();
    }
    if (effect.keepsHistory()) {
      pending_.history = fmt::format("{} history {}.{} {}x{}", nameOf(effect), effect.place, span,
                                     pending_.size.width, pending_.size.height);
    }
    if (effect.hasPyramid()) pending_.coarser = addPyramid(effect);
    if (readsMap(effect)) addMap(effect);
    addCall(pending_, effect, "effect");
  }

  /// Where every pixel needs its own value, the effect's pass works it out.
  void addMap(const PosedEffect& effect) {
    pending_.mapShift = mapShiftOf(effect, builder_.posed.parameters, pending_.size.height);
    PendingPass baking = pending_;
    PendingPass& pass = pending_.mapShift > 0 ? baking : pending_;
    pass.links.push_back({effect.plugin, "vec4 bakeMap(vec2)", "bake"});
    pass.statements += "begin(0);\nbaked = finite(bake(thisUv));\n";
    if (pending_.mapShift == 0) return;
    baking.bakesMap = true;
    baking.names = {nameOf(effect) + " map"};
    baking.steps = {{effect.arguments, effect.colors, effect.colorCount}};
    baking.statements += "color = baked;\n";
    pending_.map = store(std::move(baking), latest_);
    pending_.statements += "baked = interpolateMap();\n";
  }

  Layer addPyramid(const PosedEffect& effect) {
    std::vector<Layer> levels{latest_};
    const auto addLevel = [&](const char* function, PendingPass pass, const Layer& input) {
      pass.history = pending_.history;
      addCall(pass, effect, function);
      return store(std::move(pass), input);
    };
    do {
      const Extent size = graph::Size::half().in(levels.back().size);
      const int level = static_cast<int>(levels.size());
      levels.push_back(addLevel("shrink", {.size = size, .level = level}, levels.back()));
    } while (levels.back().size.height > kLastLevelRows);
    if (!effect.plugin->defines("vec4 grow(vec2)")) return levels[1];

    std::optional<Layer> grown;
    for (int level = static_cast<int>(levels.size()) - 1; level > 0; --level) {
      grown = addLevel("grow", {levels[level].size, level, grown}, levels[level]);
    }
    return *grown;
  }

  void addCall(PendingPass& pass, const PosedEffect& effect, std::string_view function) const {
    const bool inPyramid = pass.level > 0;
    const std::size_t index = pass.steps.size();
    const std::string alias = fmt::format("step{}", index);
    pass.names.push_back(inPyramid ? fmt::format("{} {} {}", nameOf(effect), function, pass.level)
                                   : nameOf(effect));
    pass.steps.push_back({effect.arguments, effect.colors, effect.colorCount,
                          inPyramid ? 1 : builder_.now(effect.mix)});
    pass.links.push_back({effect.plugin, fmt::format("vec4 {}(vec2)", function), alias});
    pass.roundAsStored();
    pass.statements += fmt::format("begin({});\ntake({}({}(thisUv)));\n", index,
                                   effect.keepsHistory() && !inPyramid ? "remember" : "", alias);
    pass.isUnrounded = true;
    pass.endsInHistory = effect.keepsHistory() && !inPyramid && pass.steps.back().mix == 1;
  }

  void resize(Extent size) {
    if (size == pending_.size) return;
    flush();
    pending_.size = size;
  }

  void flush() {
    if (pending_.statements.empty()) return;
    latest_ = store(std::exchange(pending_, {.size = pending_.size}), latest_);
  }

  Layer store(PendingPass pass, const Layer& input) {
    if (pass.endsInHistory) {
      addPass(pass, input);
      return {history_.next, pass.size};
    }
    pass.statements += "store();\n";
    const Extent size = pass.written();
    return {addPass(pass, input).create("result", {Format::RGBA16F, graph::Size::fixed(size)}),
            size};
  }

  gl::ComputePass& addPass(const PendingPass& pending, const Layer& input) {
    ShaderSource source{.file = FrameBuilder::fileOf("post"), .links = pending.links};
    source.generated["generated/Post.glsl"] =
        fmt::format("const bool kIsResized = {}, kBakesMap = {};\n", input.size != pending.size,
                    pending.bakesMap);
    builder_.declareToneMap(source);
    std::string& text = source.generated["generated/Steps.glsl"];
    for (const PluginLink& link : pending.links) text += "vec4 " + link.alias + "(vec2);\n";
    text += "void runSteps() {\n" + pending.statements + "}\n";

    gl::ComputePass& pass = builder_.add(fmt::to_string(fmt::join(pending.names, "+")), source);
    pass.over(pending.written()).uniforms("Post", blockOf(pending)).read("earlier", input.texture);
    if (std::ranges::all_of(pending.links,
                            [](const auto& link) { return link.plugin->embedded; })) {
      pass.brief();
    }
    if (pass.uses("smaller")) pass.read("smaller", pending.coarser.value_or(input).texture);
    if (pending.map) pass.read("map", pending.map->texture);
    if (pass.uses("depths")) pass.read("depths", depth_);
    if (pass.uses("gbuffer")) pass.read("gbuffer", gbuffer_);
    if (pass.uses("BlueNoise")) {
      if (!memory_.blueNoise) {
        memory_.blueNoise.emplace(builder_.device, "blue noise", gl::bytesOf(blueNoise().pixels()));
      }
      pass.bind("BlueNoise", *memory_.blueNoise);
    }
    if (!pending.history.empty()) {
      if (finished_.histories.insert(pending.history).second) {
        history_ = builder_.frame.history(pending.history,
                                          {Format::RGBA16F, graph::Size::fixed(pending_.size)});
      }
      pass.read("lastFrame", history_.previous);
      if (pass.uses("nextFrame")) history_.next = pass.write("nextFrame", history_.next);
    }
    return pass;
  }

  PostBlock blockOf(const PendingPass& pass) const {
    const glm::vec2 resolution(pass.size.width, pass.size.height);
    PostBlock block{.resolution = resolution,
                    .texel = 1.0F / resolution,
                    .written = {pass.written().width, pass.written().height},
                    .aspect = static_cast<float>(request_.size.width) /
                              static_cast<float>(request_.size.height),
                    .deltaTime = static_cast<float>(request_.step),
                    .exposure = builder_.now(builder_.scene.render.exposure),
                    .level = pass.level,
                    .hasHistory = memory_.histories.contains(pass.history),
                    .hasCoarser = pass.coarser.has_value(),
                    .mapShift = pass.mapShift,
                    .mapStep = std::ldexp(1.0F, -pass.mapShift)};
    std::ranges::copy(pass.steps, block.steps.begin());
    return block;
  }

  const FrameBuilder& builder_;
  graph::Texture depth_;
  graph::Texture gbuffer_;
  const PostRequest& request_;
  PostMemory& memory_;
  Finished& finished_;
  /// What the pending pass will read.
  Layer latest_;
  PendingPass pending_;
  graph::History<graph::Texture> history_;
};

}  // namespace

Finished addPost(const FrameBuilder& builder, const Lit& lit, graph::Texture gbuffer,
                 const PostRequest& request, PostMemory& memory) {
  Finished finished;
  // Of a chain that is not shown, the graph keeps only what leads to a history.
  for (const double span : spansAt(builder.scene.render, builder.time)) {
    Chain(builder, lit, gbuffer, request, memory, finished).add(span);
  }
  return finished;
}

}  // namespace farfield
