#pragma once

#include "viewer/session.hpp"

namespace farfield::viewer {

/// Fills the current ImGui window with controls for every key of the scene. `revealsSelection`
/// opens the selected node.
void inspect(Session& session, bool revealsSelection);

}  // namespace farfield::viewer
