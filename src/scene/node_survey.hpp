#pragma once

#include <vector>

#include "scene/validate.hpp"

namespace farfield {

/// Checks each node by itself, on every core, and sums it up.
std::vector<NodeSummary> surveyNodes(const std::vector<Node>& nodes, std::optional<double> time,
                                     const KeyLocator& locate);

}  // namespace farfield
