#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "graph/graph.hpp"

namespace farfield::graph {

/// Indexed by Access: the kinds of access that must wait for earlier passes.
using Barrier = std::bitset<4>;

struct Step {
  PassId pass{};
  /// Comes before the pass.
  Barrier barrier;
};

struct PlanOptions {
  bool aliasTransients = true;
};

struct Plan {
  /// The passes that lead to a result, in the order they were added wherever there is a choice.
  std::vector<Step> steps;
  /// The memory that transients live in.
  std::vector<Shape> slots;
  /// For each resource, its slot if it is a transient that some step uses.
  std::vector<std::optional<std::size_t>> slotOf;
};

/// Sorts, culls, aliases and places barriers. A cycle is an error.
Plan makePlan(const Graph& graph, const PlanOptions& options = {});

/// For Graphviz's `dot`. Culled passes are dashed.
std::string toGraphviz(const Graph& graph, const Plan& plan);

}  // namespace farfield::graph
