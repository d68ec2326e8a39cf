#pragma once

#include "viewer/gui.hpp"
#include "viewer/panels.hpp"

namespace farfield::viewer {

/// What this frame's keys ask for, but for flight.
void obeyKeys(const Gui& gui, Session& session, OpenPanels& open, Requests& requests);

/// Flies, looks, orbits and selects. Returns whether a node was clicked.
bool steerCamera(const Gui& gui, Session& session, double seconds);

}  // namespace farfield::viewer
