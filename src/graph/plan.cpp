#include "graph/plan.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <ranges>

#include "core/error.hpp"

namespace farfield::graph {
namespace {

/// Pass `after` waits for pass `before` on account of a resource.
struct Dependency {
  PassId before;
  PassId after;
  Version version;
  /// `after` overwrites what `before` reads, rather than following what it wrote.
  bool overwrites = false;
};

std::size_t indexOf(PassId pass) { return static_cast<std::size_t>(pass); }

std::vector<Dependency> findDependencies(const Graph& graph) {
  std::vector<Dependency> found;
  for (std::size_t i = 0; i < graph.passes().size(); ++i) {
    const auto pass = static_cast<PassId>(i);
    for (const Use& use : graph[pass].uses) {
      const std::vector<PassId>& writers = graph[use.version].writers;
      const auto number = static_cast<std::size_t>(use.version.number);
      if (number > 0) found.push_back({writers[number - 1], pass, use.version});
      if (!use.writes && number < writers.size()) {
        found.push_back({pass, writers[number], use.version, /*overwrites=*/true});
      }
    }
  }
  return found;
}

/// Every pass that still waits, waits for another such pass, so walking back finds a cycle.
[[noreturn]] void failOnCycle(const Graph& graph, const std::vector<Dependency>& dependencies,
                              const std::vector<int>& waitingFor) {
  std::vector<const Dependency*> blocker(waitingFor.size());
  PassId pass{};
  for (const Dependency& dependency : dependencies) {
    if (waitingFor[indexOf(dependency.before)] == 0) continue;
    pass = dependency.after;
    blocker[indexOf(pass)] = &dependency;
  }
  for (std::size_t i = 0; i < blocker.size(); ++i) pass = blocker[indexOf(pass)]->before;

  std::string links;
  const PassId first = pass;
  do {
    const Dependency& link = *blocker[indexOf(pass)];
    links += fmt::format("{}'{}' {} '{}', which '{}' {}", links.empty() ? "" : "; ",
                         graph[link.after].name, link.overwrites ? "overwrites" : "needs",
                         graph[link.version].name, graph[link.before].name,
                         link.overwrites ? "reads" : "writes");
    pass = link.before;
  } while (pass != first);
  fail("the passes form a cycle: {}", links);
}

std::vector<PassId> sortPasses(const Graph& graph) {
  const std::vector<Dependency> dependencies = findDependencies(graph);
  std::vector<int> waitingFor(graph.passes().size());
  std::vector<std::vector<PassId>> followers(waitingFor.size());
  for (const Dependency& dependency : dependencies) {
    ++waitingFor[indexOf(dependency.after)];
    followers[indexOf(dependency.before)].push_back(dependency.after);
  }

  std::priority_queue<PassId, std::vector<PassId>, std::greater<>> ready;
  for (std::size_t i = 0; i < waitingFor.size(); ++i) {
    if (waitingFor[i] == 0) ready.push(static_cast<PassId>(i));
  }
  std::vector<PassId> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const PassId follower : followers[indexOf(order.back())]) {
      if (--waitingFor[indexOf(follower)] == 0) ready.push(follower);
    }
  }
  if (order.size() < waitingFor.size()) failOnCycle(graph, dependencies, waitingFor);
  return order;
}

void cullPasses(const Graph& graph, std::vector<PassId>& order) {
  std::vector<bool> needed(order.size());
  for (const Resource& resource : graph.resources()) {
    if (resource.isResult() && !resource.writers.empty()) {
      needed[indexOf(resource.writers.back())] = true;
    }
  }
  for (const PassId pass : std::views::reverse(order)) {
    if (!needed[indexOf(pass)]) continue;
    for (const Use& use : graph[pass].uses) {
      if (!use.reads || use.version.number == 0) continue;
      needed[indexOf(graph[use.version].writers[use.version.number - 1])] = true;
    }
  }
  std::erase_if(order, [&](PassId pass) { return !needed[indexOf(pass)]; });
}

/// Taking the first free slot, in order of first use, needs the fewest slots possible.
void assignSlots(const Graph& graph, const PlanOptions& options, Plan& plan) {
  std::vector<std::size_t> lastStep(graph.resources().size());
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    for (const Use& use : graph[plan.steps[step].pass].uses) {
      const bool lasts = graph[use.version].kept || !options.aliasTransients;
      lastStep[use.version.resource] = lasts ? plan.steps.size() : step;
    }
  }

  plan.slotOf.resize(graph.resources().size());
  std::vector<std::size_t> busyUntil;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    for (const Use& use : graph[plan.steps[step].pass].uses) {
      const Resource& resource = graph[use.version];
      if (resource.lifetime != Lifetime::Transient || plan.slotOf[use.version.resource]) continue;
      std::size_t slot = 0;
      const auto fits = [&] {
        return busyUntil[slot] < step && plan.slots[slot] == resource.shape;
      };
      while (slot < plan.slots.size() && !fits()) ++slot;
      if (slot == plan.slots.size()) {
        plan.slots.push_back(resource.shape);
        busyUntil.emplace_back();
      }
      busyUntil[slot] = lastStep[use.version.resource];
      plan.slotOf[use.version.resource] = slot;
    }
  }
}

/// Works on memory rather than resources, so that a slot's next tenant waits for its last.
void placeBarriers(const Graph& graph, Plan& plan) {
  struct Hazards {
    Barrier forReads;
    Barrier forWrites;
  };
  std::vector<Hazards> memory(plan.slots.size() + graph.resources().size());
  const auto hazardsOf = [&](const Use& use) -> Hazards& {
    const int resource = use.version.resource;
    return memory[plan.slotOf[resource].value_or(plan.slots.size() + resource)];
  };

  for (Step& step : plan.steps) {
    const std::vector<Use>& uses = graph[step.pass].uses;
    for (const Use& use : uses) {
      const auto access = static_cast<std::size_t>(use.access);
      const Hazards& hazards = hazardsOf(use);
      if ((use.writes ? hazards.forWrites : hazards.forReads)[access]) step.barrier.set(access);
    }
    // A barrier covers all memory.
    for (Hazards& hazards : memory) {
      hazards.forReads &= ~step.barrier;
      hazards.forWrites &= ~step.barrier;
    }
    for (const Use& use : uses) {
      hazardsOf(use).forWrites.set();
      if (use.writes) hazardsOf(use).forReads.set();
    }
  }
}

}  // namespace

Plan makePlan(const Graph& graph, const PlanOptions& options) {
  std::vector<PassId> order = sortPasses(graph);
  cullPasses(graph, order);
  Plan plan;
  for (const PassId pass : order) plan.steps.push_back({.pass = pass});
  assignSlots(graph, options, plan);
  placeBarriers(graph, plan);
  return plan;
}

}  // namespace farfield::graph
