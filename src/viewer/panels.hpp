#pragma once

#include <string>

#include "gl/window.hpp"
#include "viewer/pacing.hpp"
#include "viewer/profile.hpp"
#include "viewer/session.hpp"

namespace farfield::viewer {

struct OpenPanels {
  bool any = true;
  bool help = false;
  bool inspector = false;
  bool world = false;
  bool timing = false;
};

/// What the panels show that the session does not know.
struct Readings {
  std::optional<Pace> pace;
  gl::Monitor monitor;
  std::string vsync;
  bool hasClock = false;
  Profile profile;
  std::string notice;
  bool hasNewSelection = false;
};

/// What keys and buttons ask the viewer for.
struct Requests {
  bool save = false;
  bool screenshot = false;
  bool trace = false;
  bool quit = false;
  std::optional<Vsync> vsync;
};

void showPanels(Session& session, const Readings& readings, OpenPanels& open, Requests& requests);

}  // namespace farfield::viewer
