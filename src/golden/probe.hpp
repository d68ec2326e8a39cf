#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "golden/stage.hpp"
#include "render/renderer.hpp"

namespace farfield {

/// Other pictures, each as "PROBE" or "PROBE.SHOT". A bare "PROBE" is its shot with this shot's
/// name, or else its only one.
struct PictureNames {
  std::vector<std::string> names;

  PictureNames() = default;
  PictureNames(const char* name) : names{name} {}
  PictureNames(std::string name) : names{std::move(name)} {}
  PictureNames(std::initializer_list<std::string> list) : names(list) {}
};

/// Something that must be true of a picture's colour or depth, whatever the golden says.
struct Expectation {
  std::string claim;  ///< "the top row is sky"
  std::function<bool(const Picture&)> holds;
};

/// What an update would refuse, unless the probe declares it here.
struct Allowances {
  bool flat = false;
  bool nan = false;
  bool unrepeatable = false;
};

/// Makes a picture some other way than by rendering the probe's scene.
using Draw = std::function<Picture(Stage&, const Shot&)>;

/// One of a probe's pictures; its golden is PROBE.SHOT.png. What is unset comes from the probe,
/// and its relations, expectations and allowances add to the probe's.
struct ProbeShot {
  std::string name;
  std::optional<Scene> scene;
  std::optional<Extent> size;
  std::optional<double> time;
  PictureNames sameAs;
  PictureNames differentFrom;
  std::vector<Expectation> expect;
  Allowances allow;
  Draw draw;
};

struct Probe {
  /// The program must be called NAME_probe.
  std::string name;
  Scene scene;
  /// Unset, it is the scene's, or else 384x216.
  std::optional<Extent> size;
  double time = 0;
  PictureNames sameAs;
  PictureNames differentFrom;
  std::vector<Expectation> expect;
  Allowances allow;
  Draw draw;
  /// With none, the probe has one picture, whose golden is PROBE.png.
  std::vector<ProbeShot> shots;
};

/// All of a probe's `main`: reads the flags, renders, checks or updates the goldens, and returns
/// the exit status.
int runProbe(int argc, char** argv, const Probe& probe);

/// The same, and reports an error in making the probe as it does any other.
int runProbe(int argc, char** argv, const std::function<Probe()>& makeProbe);

/// The probe that a scene file describes: named after the file, with its `[probe]` table applied.
Probe loadProbe(const std::string& sceneFile);

/// `runProbe` for a scene file, whose path is absolute or relative to the program's folder.
int runSceneProbe(int argc, char** argv, const char* sceneFile);

}  // namespace farfield
