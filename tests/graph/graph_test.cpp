#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/hash.hpp"
#include "graph/plan.hpp"
#include "support/errors.hpp"

namespace farfield::graph {
namespace {

using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr Extent kFrame{101, 50};

/// A pass that reads `inputs` and fills a new texture of the same name.
Texture addFilter(Graph& graph, const std::string& name, const std::vector<Texture>& inputs = {},
                  const TextureDesc& desc = {}) {
  const PassId pass = graph.addPass(name);
  for (const Texture input : inputs) graph.read(pass, input);
  return graph.write(pass, graph.create(name, desc));
}

std::vector<std::string> orderOf(const Graph& graph) {
  std::vector<std::string> names;
  for (const Step& step : makePlan(graph).steps) names.push_back(graph[step.pass].name);
  return names;
}

TEST(Graph, SizesRoundUp) {
  EXPECT_EQ(Size::full().in(kFrame), kFrame);
  EXPECT_EQ(Size::half().in(kFrame), (Extent{51, 25}));
  EXPECT_EQ(Size::quarter().in(kFrame), (Extent{26, 13}));
  EXPECT_EQ(Size::quarter().in({1, 1}), (Extent{1, 1}));
  EXPECT_EQ(Size::fixed({7, 3}).in(kFrame), (Extent{7, 3}));
}

TEST(Graph, ReaderOfAnOldVersionRunsBeforeItIsOverwritten) {
  Graph graph(kFrame);
  const Texture first = addFilter(graph, "draw");
  graph.keep(graph.modify(graph.addPass("fog"), first));
  graph.keep(addFilter(graph, "copy", {first}));
  EXPECT_THAT(orderOf(graph), ElementsAre("draw", "copy", "fog"));
}

TEST(Graph, CullsWhatLeadsToNoResult) {
  Graph graph(kFrame);
  const Texture lost = addFilter(graph, "overwritten");
  addFilter(graph, "unread", {lost});
  graph.keep(graph.write(graph.addPass("replace"), lost));
  std::ignore = graph.write(graph.addPass("export"), graph.import("out", {.bytes = 4}));
  std::ignore = graph.write(graph.addPass("remember"), graph.history("echo", TextureDesc{}).next);
  EXPECT_THAT(orderOf(graph), ElementsAre("replace", "export", "remember"));
}

TEST(Graph, AChainTakesTurnsWithTwoTextures) {
  Graph graph(kFrame);
  Texture last = addFilter(graph, "start");
  for (int i = 0; i < 9; ++i) last = addFilter(graph, "effect", {last});
  graph.keep(last);
  EXPECT_EQ(makePlan(graph).slots.size(), 2);
  EXPECT_EQ(makePlan(graph, {.aliasTransients = false}).slots.size(), 10);
}

TEST(Graph, OneBarrierServesEveryEarlierWrite) {
  Graph graph(kFrame);
  const Texture a = addFilter(graph, "a");
  const Texture b = addFilter(graph, "b");
  graph.keep(addFilter(graph, "from a", {a}));
  graph.keep(addFilter(graph, "from b", {b}));
  std::vector<Barrier> barriers;
  for (const Step& step : makePlan(graph, {.aliasTransients = false}).steps) {
    barriers.push_back(step.barrier);
  }
  const Barrier sampled = Barrier().set(static_cast<std::size_t>(Access::Sampled));
  EXPECT_THAT(barriers, ElementsAre(Barrier(), Barrier(), sampled, Barrier()));
}

TEST(Graph, ACycleNamesItsPassesAndResources) {
  Graph graph(kFrame);
  const PassId hen = graph.addPass("hen");
  const Texture egg = graph.write(hen, graph.create("egg", TextureDesc{}));
  const Texture chick = addFilter(graph, "chick", {egg});
  graph.read(hen, chick);
  graph.keep(addFilter(graph, "bystander", {chick}));
  EXPECT_THAT(
      errorOf([&] { makePlan(graph); }),
      AllOf(HasSubstr("'hen' needs 'chick', which 'chick' writes"),
            HasSubstr("'chick' needs 'egg', which 'hen' writes"), Not(HasSubstr("bystander"))));
}

TEST(Graph, TwoVersionsCannotBeReadAtOnce) {
  Graph graph(kFrame);
  const Texture before = addFilter(graph, "color");
  const Texture after = graph.modify(graph.addPass("fog"), before);
  graph.keep(addFilter(graph, "compare", {before, after}));
  EXPECT_THAT(errorOf([&] { makePlan(graph); }),
              HasSubstr("'fog' overwrites 'color', which 'compare' reads"));
}

TEST(Graph, MistakesNamePassAndResource) {
  Graph graph(kFrame);
  const PassId pass = graph.addPass("shade");
  const Texture blank = graph.create("depth", TextureDesc{});
  const History<Buffer> sums = graph.history("sums", {.bytes = 8});
  const auto expectError = [](auto action, const char* message) {
    EXPECT_THAT(errorOf(action), HasSubstr(message));
  };
  expectError([&] { graph.read(pass, blank); }, "pass 'shade' reads 'depth' before any pass");
  expectError([&] { return graph.modify(pass, blank); }, "pass 'shade' reads 'depth' before");
  expectError([&] { graph.read(pass, sums.next); }, "pass 'shade' reads 'sums' before");
  expectError([&] { return graph.write(pass, sums.previous); }, "the previous frame's 'sums'");
  expectError([&] { graph.read(pass, Texture{}); }, "pass 'shade' uses a handle that is empty");
  expectError([&] { graph.keep(blank); }, "'depth' is kept, but no pass wrote");
  expectError([&] { graph.history("sums", TextureDesc{}); }, "two histories are named 'sums'");
  expectError([&] { graph.create("thin", {.size = Size::fixed({0, 4})}); }, "'thin' would be 0x4");

  const Texture written = graph.write(pass, blank);
  const PassId other = graph.addPass("march");
  expectError([&] { graph.read(pass, written); }, "pass 'shade' writes 'depth' and uses it a");
  expectError([&] { return graph.write(other, blank); }, "'shade' and 'march' write the same");
  const Texture last = graph.modify(other, written);
  expectError([&] { graph.keep(written); }, "'depth' is kept, but pass 'march' overwrites it");
  graph.keep(last);
  expectError([&] { return graph.write(pass, last); }, "is kept, but pass 'shade' overwrites it");
}

TEST(Graph, GraphvizShowsVersionsSlotsAndCulling) {
  Graph graph(kFrame);
  const Texture color = addFilter(graph, "say \"hi\\", {}, {.size = Size::half()});
  addFilter(graph, "spare", {color});
  graph.keep(color);
  EXPECT_EQ(toGraphviz(graph, makePlan(graph)), R"(digraph frame {
  rankdir=LR;
  r0_1 [peripheries=2, label="say \"hi\\ v1\n51x25 rgba16f\nslot 0"];
  r1_1 [peripheries=1, label="spare v1\n101x50 rgba16f\nunused"];
  p0 [shape=box, style=filled, label="say \"hi\\"];
  p0 -> r0_1;
  p1 [shape=box, style=dashed, label="spare"];
  r0_1 -> p1;
  p1 -> r1_1;
}
)");
}

int below(std::size_t limit) {
  return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(limit)));
}

/// A valid graph whose passes were added in another order than the one they make sense in.
struct RandomGraph {
  RandomGraph() : story(1 + below(14)) {
    for (PassId& pass : story) pass = graph.addPass("pass");
    for (std::size_t i = story.size(); i > 1; --i) std::swap(story[i - 1], story[below(i)]);
    latest.push_back(graph.history("history", TextureDesc{}).previous);
    latest.push_back(graph.import("import", TextureDesc{}));
    for (const PassId pass : story) addUses(pass);
    for (const Version version : latest) {
      if (version.number > 0 && below(4) == 0) graph.keep(version);
    }
  }

  void addUses(PassId pass) {
    for (Version& version : latest) {
      const int choice = below(3 * latest.size() / 2 + 3);
      const bool writable = graph[version].lifetime != Lifetime::Previous;
      if (choice < 2) {
        const bool isBuffer = std::holds_alternative<BufferDesc>(graph[version].shape);
        if (isBuffer) graph.read(pass, Buffer{version}, choice ? Access::Uniform : Access::Storage);
        if (!isBuffer) graph.read(pass, Texture{version}, choice ? Access::Sampled : Access::Image);
      }
      if (choice == 2 && writable) version = graph.modify(pass, version);
      if (choice == 3 && writable) version = graph.write(pass, version);
    }
    for (int count = below(3); count > 0; --count) {
      const TextureDesc desc{.size = below(4) == 0 ? Size::half() : Size::full()};
      const Version blank = below(4) == 0 ? Version(graph.create("buffer", {.bytes = 16}))
                                          : Version(graph.create("texture", desc));
      latest.push_back(graph.write(pass, blank));
    }
  }

  Graph graph{kFrame};
  std::vector<PassId> story;
  std::vector<Version> latest;
};

/// Runs passes that hash their inputs into their outputs, and returns the frame's results.
template <class CellOf>
std::vector<std::uint64_t> simulate(const RandomGraph& random, const std::vector<PassId>& order,
                                    CellOf cellOf) {
  std::map<std::size_t, Hash> cells;
  for (const PassId pass : order) {
    Hash mixed = hashOf(std::to_string(static_cast<int>(pass)));
    const std::vector<Use>& uses = random.graph[pass].uses;
    for (const Use& use : uses) {
      if (use.reads) mixed = mixed.then(cells[cellOf(use.version)].hex());
    }
    for (const Use& use : uses) {
      if (use.writes) cells[cellOf(use.version)] = mixed = mixed.then("output");
    }
  }
  std::vector<std::uint64_t> results;
  for (const Version version : random.latest) {
    if (random.graph[version].isResult()) results.push_back(cells[cellOf(version)].value);
  }
  return results;
}

std::size_t ownCell(Version version) { return 1000 + version.resource; }

std::size_t cellIn(const Plan& plan, Version version) {
  return plan.slotOf[version.resource].value_or(ownCell(version));
}

std::vector<PassId> passesOf(const Plan& plan) {
  std::vector<PassId> order(plan.steps.size());
  std::ranges::transform(plan.steps, order.begin(), &Step::pass);
  return order;
}

RC_GTEST_PROP(RandomGraphs, ThePlanComputesWhatEveryPassInItsOwnMemoryWould, (bool alias)) {
  const RandomGraph random;
  const Plan plan = makePlan(random.graph, {.aliasTransients = alias});
  RC_ASSERT(simulate(random, passesOf(plan), [&](Version v) { return cellIn(plan, v); }) ==
            simulate(random, random.story, ownCell));
}

RC_GTEST_PROP(RandomGraphs, NoPassThatRunsCouldBeLeftOut, ()) {
  const RandomGraph random;
  const std::vector<PassId> order = passesOf(makePlan(random.graph));
  for (const PassId pass : order) {
    std::vector<PassId> fewer = order;
    std::erase(fewer, pass);
    RC_ASSERT(simulate(random, fewer, ownCell) != simulate(random, order, ownCell));
  }
}

RC_GTEST_PROP(RandomGraphs, SlotsFitAndAreAsFewAsAreEverInUseAtOnce, ()) {
  const RandomGraph random;
  const Plan plan = makePlan(random.graph);
  std::map<int, std::set<std::size_t>> stepsUsing;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    for (const Use& use : random.graph[plan.steps[step].pass].uses) {
      const Resource& resource = random.graph[use.version];
      if (resource.lifetime != Lifetime::Transient) continue;
      RC_ASSERT(plan.slots.at(cellIn(plan, use.version)) == resource.shape);
      stepsUsing[use.version.resource].insert({step, resource.kept ? plan.steps.size() : step});
    }
  }
  for (const Shape& shape : plan.slots) {
    std::ptrdiff_t most = 0;
    for (std::size_t step = 0; step < plan.steps.size(); ++step) {
      most = std::max(most, std::ranges::count_if(stepsUsing, [&](const auto& entry) {
                        return random.graph.resources()[entry.first].shape == shape &&
                               *entry.second.begin() <= step && step <= *entry.second.rbegin();
                      }));
    }
    RC_ASSERT(std::ranges::count(plan.slots, shape) == most);
  }
}

RC_GTEST_PROP(RandomGraphs, ABarrierLiesBetweenEveryTwoUsesThatConflict, ()) {
  const RandomGraph random;
  const Plan plan = makePlan(random.graph);
  for (std::size_t first = 0; first < plan.steps.size(); ++first) {
    Barrier between;
    for (std::size_t second = first + 1; second < plan.steps.size(); ++second) {
      between |= plan.steps[second].barrier;
      for (const Use& a : random.graph[plan.steps[first].pass].uses) {
        for (const Use& b : random.graph[plan.steps[second].pass].uses) {
          if (cellIn(plan, a.version) != cellIn(plan, b.version)) continue;
          if (a.writes || b.writes) RC_ASSERT(between.test(static_cast<std::size_t>(b.access)));
        }
      }
    }
  }
}

}  // namespace
}  // namespace farfield::graph
